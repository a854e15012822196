package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.indexer.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaudeTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private final Path file = fixture.claude(1);

    @Test
    void aPersonsWordsAreFoundOnceWhereverTheyWereTyped() {
        fixture.write(
                file,
                line("{'type':'queue-operation','content':'also the footer'}"),
                claude(
                        "'type':'attachment','attachment':{'type':'queued_command','prompt':'also the footer','commandMode':'prompt'}"),
                with(
                                result(
                                        "q",
                                        "Your questions have been answered: \"Which?\"=\"Blue\". You can now continue.",
                                        false),
                                "x",
                                "")
                        .replace("\"x\":\"\"", "\"toolUseResult\":{\"answers\":{\"Which?\":\"Blue\"}}"),
                result(
                        "r",
                        "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nkeep the name",
                        true),
                user("<command-name>/review</command-name>\n<command-args>the billing code</command-args>"),
                user("<command-name>/clear</command-name>\n<command-args></command-args>"),
                user("<system-reminder>be brief</system-reminder>\nwhat is a <system-reminder> tag"),
                line("{'type':'last-prompt','lastPrompt':'also the footer'}"));
        fixture.sync();
        assertThat(fixture.contents().said())
                .containsExactly(
                        "user: also the footer",
                        "user: Which? Blue",
                        "tool_result: The user refused this call.",
                        "user: keep the name",
                        "user: /review the billing code",
                        "system: <system-reminder>be brief</system-reminder>",
                        "user: what is a <system-reminder> tag");
    }

    @Test
    void boilerplateIsHiddenAndCounted() {
        fixture.write(
                file, claude("'type':'user','isMeta':true,'message':{'content':'skill body marzipan'}"), user("hello"));
        SearchResult result = fixture.search("marzipan").value();
        assertThat(result.hits()).isEmpty();
        assertThat(result.hidden().injected()).isEqualTo(1);
        assertThat(result.missingWords()).isEmpty();
        assertThat(fixture.hits("marzipan", where("role", Role.SYSTEM))).hasSize(1);
    }

    @Test
    void aCompactionSummaryIsNotAPrompt() {
        fixture.write(
                file,
                claude(
                        "'type':'user','isCompactSummary':true,'message':{'content':?}",
                        "This session is being continued from a previous conversation.\n\nSummary:\nWe kept the lock.\n\nIf you need specific details from before compaction, read it."));
        assertThat(fixture.only("lock"))
                .returns(Role.SUMMARY, Excerpt::role)
                .returns("compaction", Excerpt::subtype)
                .returns("We kept the lock.", Excerpt::text);
    }

    @Test
    void aSubagentsAnswerIsFoundInItsParentAndCollapsesWithItsOwn() {
        fixture.write(
                file,
                user(
                        "<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>\n<result>Yen has no cents.</result>\n</task-notification>"));
        Excerpt relayed = fixture.only("yen");
        assertThat(relayed.role()).isEqualTo(Role.TOOL_RESULT);

        fixture.write(
                fixture.beside(1, "subagents/agent-a1.jsonl"),
                with(user("Check currencies"), "agentId", "a1"),
                with(assistant("Yen has no cents."), "agentId", "a1"));
        fixture.write(fixture.beside(1, "subagents/agent-a1.meta.json"), line("{'description':'Currency check'}"));
        Excerpt own = fixture.only("yen");
        assertThat(own.role()).isEqualTo(Role.ASSISTANT);
        assertThat(own.copies()).containsExactly(relayed.ref());
        assertThat(own.session())
                .returns(id(1), SessionSummary::id)
                .returns("Currency check", SessionSummary::title)
                .returns(relayed.session().key(), SessionSummary::parent);
        assertThat(fixture.only("currencies").role()).isEqualTo(Role.TOOL_CALL);
        assertThat(fixture.hits("currencies", where("session", id(1)))).isEmpty();
        assertThat(fixture.hits("currencies", where("lineage", id(1)))).hasSize(1);
    }

    @Test
    void aSubagentInsideProgressRecordsIsFound() {
        fixture.write(
                file,
                claude("'type':'progress','data':{'type':'agent_progress','agentId':'a2','message':"
                        + assistant("nested otter").strip().replace('"', '\'') + "}"));
        assertThat(fixture.only("otter").caveats()).containsExactly(Excerpt.Caveat.SUBAGENT);
    }

    @Test
    void spilledOutputIsCitedByTheLineOfItsMatch() {
        fixture.write(file, user("dump it"));
        Path side = fixture.write(
                fixture.beside(1, "tool-results/b1.txt"), "\nrow\n".repeat(700), "orphan credit\n", "row\n");
        Excerpt hit = fixture.only("orphan");
        assertThat(hit.file()).isEqualTo(side.toString());
        assertThat(hit.ref().line()).isEqualTo(1401);
        assertThat(hit.session().id()).isEqualTo(id(1));
        assertThat(fixture.read(hit.ref().toString()).getFirst().text()).startsWith("orphan credit");
    }

    @Test
    void anOutcomeReachesItsCallAcrossSyncs() {
        fixture.write(
                file,
                call("a", "Edit", "file_path", "C:\\Shop\\src\\Cart.ts"),
                call("b", "Write", "file_path", "/work/shop/src/lost.ts"));
        assertThat(fixture.only("Cart").status()).isNull();
        assertThat(fixture.hits("", where("ok", true))).isEmpty();

        fixture.append(file, result("b", "denied", true), result("a", "", false));
        assertThat(fixture.hits("", where("edited", "src/cart.ts")))
                .singleElement()
                .returns(Outcome.OK, Excerpt::status);
        assertThat(fixture.hits("", where("failed", true).with("tool", "edit")))
                .extracting(Excerpt::text)
                .containsExactly("denied", "/work/shop/src/lost.ts");
        assertThatThrownBy(() -> fixture.hits("", where("edited", "art.ts")))
                .hasMessageContaining("shell commands are not tracked");
    }

    @Test
    void onlyASecondPromptWithTheSameParentIsARewind() {
        String first = with(user("try pelicans"), "parentUuid", "p");
        fixture.write(file, first, assistant("pelicans it is"), first, with(user("carry on"), "parentUuid", "q"));
        assertThat(fixture.hits("pelicans")).hasSize(2).noneMatch(hit -> hit.is(Excerpt.Caveat.ABANDONED));

        fixture.append(file, with(user("try herons"), "parentUuid", "p"));
        assertThat(fixture.hits("pelicans")).allMatch(hit -> hit.is(Excerpt.Caveat.ABANDONED));
        assertThat(fixture.only("herons").caveats()).isEmpty();
    }

    @Test
    void aChosenTitleBeatsALaterGeneratedOne() {
        fixture.write(file, user("first prompt"));
        assertThat(fixture.only("prompt").session().title()).isEqualTo("first prompt");
        fixture.append(
                file,
                line("{'type':'custom-title','customTitle':'Mine'}"),
                line("{'type':'ai-title','aiTitle':'Generated'}"));
        assertThat(fixture.only("prompt").session().title()).isEqualTo("Mine");
    }

    @Test
    void aSessionThatCarriesOutAPlanIsTitledByIt() {
        fixture.write(file, user("Implement the following plan:\n\n# Cap the WAL\n\nSteps follow."));
        assertThat(fixture.only("steps").session().title()).isEqualTo("Cap the WAL");
    }

    @Test
    void anOldSummaryRecordTitlesTheSessionThatItPointsTo() {
        fixture.write(file, with(user("older work"), "uuid", "leaf"));
        fixture.write(
                fixture.claude(2), line("{'type':'summary','summary':'Given later','leafUuid':'leaf'}"), user("newer"));
        assertThat(fixture.only("older").session().title()).isEqualTo("Given later");
        assertThat(fixture.only("newer").session().title()).isEqualTo("newer");
    }

    @Test
    void aForkIsOneHitThatNamesBoth() {
        String shared = assistant("advisory locks");
        fixture.write(fixture.claude(2), shared);
        fixture.write(file, shared, user("one more turn"));
        Excerpt hit = fixture.only("advisory");
        assertThat(hit.session().id()).isEqualTo(id(2));
        assertThat(hit.copies()).hasSize(1);
        assertThat(fixture.hits("advisory", where("session", id(1))))
                .singleElement()
                .returns(file.toString(), Excerpt::file);
    }

    @Test
    void aMessagesLastTokenCountIsTheOneThatCounts() {
        for (int tokens : List.of(9, 9, 159)) {
            fixture.append(
                    file,
                    claude(
                            "'type':'assistant','message':{'id':'m','content':[],'usage':{'input_tokens':3,'output_tokens':"
                                    + tokens + "}}"));
            fixture.sync();
        }
        assertThat(fixture.contents().usage()).extracting(Usage::tokens).containsExactly(new Tokens(3, 159, 0, 0, 0));
    }

    @Test
    void colourCodesAreNotPartOfWords() {
        fixture.write(file, result("c", "\033[31mFAILED\033[0m test_sum", true));
        assertThat(fixture.only("FAILED").text()).isEqualTo("FAILED test_sum");
    }
}
