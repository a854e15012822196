package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.gemini;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.OneSession.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.digest.DigestRequest;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.OneSession;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** History outside the usual transcripts is read, or else named. */
class OtherFilesTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private void log(int session, String prompt) {
        fixture.append(
                fixture.home.resolve(".claude/history.jsonl"),
                line(
                        "{'display':?,'sessionId':?,'project':'/work/shop','timestamp':1700000000000}",
                        prompt,
                        id(session)));
    }

    @Test
    void aLoggedPromptIsFoundUntilATranscriptHoldsIt() {
        fixture.write(fixture.claude(1), user("Archive the receipts."));
        log(1, "Archive the receipts.");
        log(2, "Shred the drafts.");
        log(2, "/model opus");
        assertThat(OneSession.of(fixture).said())
                .containsExactlyInAnyOrder("user: Archive the receipts.", "user: Shred the drafts.");
        assertThat(fixture.only("drafts").session())
                .returns(id(2), SessionSummary::id)
                .returns("/work/shop", SessionSummary::project);

        Path transcript = fixture.write(fixture.claude(2), user("Shred the drafts."));
        assertThat(fixture.only("drafts").file()).isEqualTo(transcript.toString());
        Contents before = fixture.contents();
        fixture.precedent().rebuild();
        fixture.contents().assertSameAs(before);
    }

    @Test
    void everyAgentsLogIsRead() {
        fixture.write(
                fixture.home.resolve(".codex/history.jsonl"),
                line("{'session_id':?,'ts':1700000000,'text':'Weigh the parcels.'}", id(3)));
        fixture.write(
                fixture.home.resolve(".gemini/tmp/shop/logs.json"),
                line("[{'sessionId':?,'type':'user','message':'Label the parcels.'}]", id(4)));
        assertThat(fixture.hits("parcels"))
                .extracting(hit -> hit.session().agent())
                .containsExactlyInAnyOrder("codex", "gemini");
    }

    @Test
    void anExcludedProjectsLoggedPromptsStayOut() {
        fixture.configure("exclude = /work/shop\n");
        log(2, "Shred the drafts.");
        assertThat(fixture.hits("drafts")).isEmpty();
        assertThat(fixture.contents().entries()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".config/claude",
                "Library/Application Support/Claude/local-agent-mode-sessions/org/me/local_1/.claude"
            })
    void claudesOtherFoldersAreRead(String folder) {
        fixture.write(fixture.home.resolve(folder + "/projects/p/" + id(1) + ".jsonl"), user("Count the pallets."));
        assertThat(fixture.texts("pallets")).containsExactly("Count the pallets.");
    }

    @Test
    void aPastedCodexRequestBelongsToItsSession() {
        Path paste = fixture.write(
                fixture.home.resolve(".codex/attachments/" + id(7) + "/pasted-text.txt"),
                "Long brief.\nShip by barge.\n");
        fixture.write(
                fixture.codex(1),
                codexHeader(id(1), ""),
                codexSays(
                        "user",
                        "# Files pasted by the user:\n\n## Long brief.: " + paste + "\n\n## My request for Codex:\n"));
        assertThat(fixture.only("barge"))
                .returns(Role.USER, Excerpt::role)
                .returns(id(1), hit -> hit.session().id());
    }

    @Test
    void theMiddleOfLongGeminiOutputIsFound() {
        fixture.write(
                fixture.home.resolve(GEMINI),
                line("{'sessionId':?,'projectHash':'h'}", id(1)),
                gemini("m", "user", "'content':'Build.'"));
        fixture.write(
                fixture.home.resolve(".gemini/tmp/shop/tool-outputs/session-" + id(1) + "/run_shell_command_1.txt"),
                "start\nlinker overflow\nend\n");
        assertThat(fixture.only("linker").session().id()).isEqualTo(id(1));
    }

    @Test
    void twoGeminiDocumentsOfOneSessionAreBothRead() {
        for (String hour : List.of("10", "11")) {
            fixture.write(
                    fixture.home.resolve(".gemini/tmp/shop/chats/session-" + hour + ".json"),
                    line(
                            "{'sessionId':?,'messages':[{'id':?,'type':'user','timestamp':?,'content':?}]}",
                            id(1),
                            hour,
                            "2026-03-01T" + hour + ":00:00Z",
                            "At " + hour));
        }
        assertThat(fixture.read(id(1))).extracting(Excerpt::text).containsExactly("At 10", "At 11");
    }

    @Test
    void copilotsOldSessionsAreRead() {
        fixture.write(
                fixture.home.resolve(".copilot/history-session-state/session_" + id(1) + "_1.json"),
                line("{'sessionId':?,'chatMessages':[{'role':'user','content':'Fold the boxes.'}]}", id(1)));
        assertThat(OneSession.of(fixture).said()).containsExactly("user: Fold the boxes.");
    }

    @Test
    void oneIdInTwoProjectsIsTwoSessions() {
        fixture.write(fixture.claude(1), user("Paint the shop."));
        fixture.write(
                fixture.home.resolve(".claude/projects/-work-barn/" + id(1) + ".jsonl"),
                with(user("Paint the barn."), "cwd", "/work/barn"));
        assertThat(fixture.hits("paint"))
                .extracting(hit -> hit.session().project())
                .containsExactlyInAnyOrder("/work/shop", "/work/barn");
    }

    @Test
    void aClearedConversationIsNotHiddenFromItsCaller() {
        fixture.write(fixture.claude(1), user("Glaze the tiles."));
        Requests.Draft<SearchResult> request = Requests.search("tiles").askedBy(Map.of("claude", id(1)));
        assertThat(TestHome.excerpts(fixture.precedent().run(request))).isEmpty();

        fixture.write(fixture.claude(2), user("<command-name>/clear</command-name>"), user("Which tiles were those?"));
        assertThat(TestHome.excerpts(fixture.precedent().run(request)))
                .extracting(Excerpt::text)
                .containsExactly("Glaze the tiles.");
    }

    @Test
    void doctorNamesWhatNoAdapterAccountsFor() {
        fixture.write(fixture.claude(1), user("Hello."));
        fixture.write(fixture.claude(1).resolveSibling("memory/notes.md"), "known to be no history");
        fixture.write(fixture.claude(1).resolveSibling("talk.v9"), "a new layout");
        fixture.write(fixture.home.resolve(".claude-work/projects/p/a.jsonl"), user("Other account."));
        fixture.sync();
        assertThat(fixture.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind, Diagnosis.Finding::count)
                .containsExactlyInAnyOrder(tuple("unread_file", 1L), tuple("unread_folder", 1L));
    }

    @Test
    void doctorChecksTheTranscriptsWhileThereIsNoStore() {
        fixture.write(fixture.claude(1), claude("'type':'novelty'"));
        assertThat(fixture.precedent().doctor().findings())
                .extracting(Diagnosis.Finding::kind)
                .containsExactly("unknown_record");
        assertThat(fixture.store).doesNotExist();
    }

    @Test
    void aLoggedPromptIsDroppedOnlyForItsTwin() {
        fixture.write(
                fixture.claude(1),
                user("<system-reminder>Always weigh the parcels first</system-reminder>"),
                user("<bash-input>make labels</bash-input>"),
                user("<command-name>/post:send</command-name><command-args>all three boxes</command-args>"));
        Stream.of("!make labels", "/send all three boxes", "!make", "/send only the crate", "weigh the parcels")
                .forEach(prompt -> log(1, prompt));
        assertThat(OneSession.of(fixture).said())
                .containsExactlyInAnyOrder(
                        "tool_call: make labels",
                        "user: /post:send all three boxes",
                        "tool_call: make",
                        "user: /send only the crate",
                        "user: weigh the parcels");
    }

    @Test
    void aPromptLogInAnotherFolderIsRead() {
        log(1, "Count the crates.");
        fixture.write(
                fixture.home.resolve(".config/claude/history.jsonl"),
                line("{'display':'Stack the crates.','sessionId':?}", id(2)));
        assertThat(fixture.texts("crates")).containsExactlyInAnyOrder("Count the crates.", "Stack the crates.");
    }

    @Test
    void aSessionShowsThePromptsThatOnlyItsLogHolds() {
        fixture.write(fixture.claude(1), user("Archive the receipts."));
        log(1, "Shred the drafts.");
        assertThat(fixture.precedent()
                        .run(new DigestRequest(id(1), Filters.NONE, null, false))
                        .value()
                        .requests())
                .extracting(Digest.Item::text)
                .containsExactly("Archive the receipts.", "Shred the drafts.");
        assertThat(note(id(1)))
                .endsWith("prompt log: " + fixture.only("drafts").ref().source() + ":1-");
    }

    @Test
    void aSupersededFileNamesTheOneThatContinuesIt() {
        String first = gemini("a", "user", "'content':'Knead the dough.'");
        fixture.write(
                fixture.home.resolve(GEMINI.replace(".jsonl", ".json")),
                line("{'sessionId':?,'messages':[" + first + "]}", id(1)));
        SourceKey document = fixture.only("dough").ref().source();
        fixture.write(
                fixture.home.resolve(GEMINI),
                line("{'sessionId':?}", id(1)),
                first,
                gemini("b", "user", "'content':'Bake it.'"));
        assertThat(note(document + ":1-"))
                .endsWith("another file: " + fixture.only("bake").ref().source() + ":1-");
    }

    private @Nullable String note(String target) {
        return fixture.precedent()
                .run(Requests.read(target))
                .value()
                .windows()
                .getFirst()
                .note();
    }

    @Test
    void aCodexAttachmentIsReadOrListed() {
        Path folder = fixture.home.resolve(".codex/attachments/" + id(7));
        fixture.write(folder.resolve("pasted-text.log"), "barge overdue\n");
        fixture.write(folder.resolve("fares.csv"), "barge,12\n");
        fixture.write(folder.resolve("map.png"), "PNG");
        assertThat(fixture.texts("barge")).singleElement().asString().contains("overdue");
        assertThat(fixture.precedent().doctor().toString())
                .contains("fares.csv")
                .doesNotContain("map.png");
    }
}
