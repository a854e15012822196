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
    private final TestHome bench = new TestHome();

    private final Path file = bench.claude(1);

    @Test
    void aPersonsWordsAreFoundOnceWhereverTheyWereTyped() {
        bench.write(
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
        bench.sync();
        assertThat(bench.contents().said())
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
        bench.write(
                file, claude("'type':'user','isMeta':true,'message':{'content':'skill body marzipan'}"), user("hello"));
        SearchResult result = bench.search("marzipan").value();
        assertThat(result.hits()).isEmpty();
        assertThat(result.hidden().injected()).isEqualTo(1);
        assertThat(result.missingWords()).isEmpty();
        assertThat(bench.hits("marzipan", where("role", Role.SYSTEM))).hasSize(1);
    }

    @Test
    void aCompactionSummaryIsNoPrompt() {
        bench.write(
                file,
                claude(
                        "'type':'user','isCompactSummary':true,'message':{'content':?}",
                        "This session is being continued from a previous conversation.\n\nSummary:\nWe kept the lock.\n\nIf you need specific details from before compaction, read it."));
        assertThat(bench.only("lock"))
                .returns(Role.SUMMARY, Excerpt::role)
                .returns("compaction", Excerpt::subtype)
                .returns("We kept the lock.", Excerpt::text);
    }

    @Test
    void aSubagentsAnswerIsFoundInItsParentAndCollapsesWithItsOwn() {
        bench.write(
                file,
                user(
                        "<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>\n<result>Yen has no cents.</result>\n</task-notification>"));
        Excerpt relayed = bench.only("yen");
        assertThat(relayed.role()).isEqualTo(Role.TOOL_RESULT);

        bench.write(
                bench.beside(1, "subagents/agent-a1.jsonl"),
                with(user("Check currencies"), "agentId", "a1"),
                with(assistant("Yen has no cents."), "agentId", "a1"));
        bench.write(bench.beside(1, "subagents/agent-a1.meta.json"), line("{'description':'Currency check'}"));
        Excerpt own = bench.only("yen");
        assertThat(own.role()).isEqualTo(Role.ASSISTANT);
        assertThat(own.copies()).containsExactly(relayed.ref());
        assertThat(own.session())
                .returns(id(1), SessionSummary::id)
                .returns("Currency check", SessionSummary::title)
                .returns(relayed.session().key(), SessionSummary::parent);
        assertThat(bench.only("currencies").role()).isEqualTo(Role.TOOL_CALL);
        assertThat(bench.hits("currencies", where("session", id(1)))).isEmpty();
        assertThat(bench.hits("currencies", where("lineage", id(1)))).hasSize(1);
    }

    @Test
    void aSubagentInsideProgressRecordsIsFound() {
        bench.write(
                file,
                claude("'type':'progress','data':{'type':'agent_progress','agentId':'a2','message':"
                        + assistant("nested otter").strip().replace('"', '\'') + "}"));
        assertThat(bench.only("otter").caveats()).containsExactly(Excerpt.Caveat.SUBAGENT);
    }

    @Test
    void spilledOutputIsCitedByTheLineOfItsMatch() {
        bench.write(file, user("dump it"));
        Path side =
                bench.write(bench.beside(1, "tool-results/b1.txt"), "\nrow\n".repeat(700), "orphan credit\n", "row\n");
        Excerpt hit = bench.only("orphan");
        assertThat(hit.file()).isEqualTo(side.toString());
        assertThat(hit.ref().line()).isEqualTo(1401);
        assertThat(hit.session().id()).isEqualTo(id(1));
        assertThat(bench.read(hit.ref().toString()).getFirst().text()).startsWith("orphan credit");
    }

    @Test
    void anOutcomeReachesItsCallAcrossSyncs() {
        bench.write(
                file,
                call("a", "Edit", "file_path", "C:\\Shop\\src\\Cart.ts"),
                call("b", "Write", "file_path", "/work/shop/src/lost.ts"));
        assertThat(bench.only("Cart").status()).isNull();
        assertThat(bench.hits("", where("ok", true))).isEmpty();

        bench.append(file, result("b", "denied", true), result("a", "", false));
        assertThat(bench.hits("", where("edited", "src/cart.ts")))
                .singleElement()
                .returns(Outcome.OK, Excerpt::status);
        assertThat(bench.hits("", where("failed", true).with("tool", "edit")))
                .extracting(Excerpt::text)
                .containsExactly("denied", "/work/shop/src/lost.ts");
        assertThatThrownBy(() -> bench.hits("", where("edited", "art.ts")))
                .hasMessageContaining("shell commands are not tracked");
    }

    @Test
    void onlyASecondPromptWithTheSameParentIsARewind() {
        String first = with(user("try pelicans"), "parentUuid", "p");
        bench.write(file, first, assistant("pelicans it is"), first, with(user("carry on"), "parentUuid", "q"));
        assertThat(bench.hits("pelicans")).hasSize(2).noneMatch(hit -> hit.is(Excerpt.Caveat.ABANDONED));

        bench.append(file, with(user("try herons"), "parentUuid", "p"));
        assertThat(bench.hits("pelicans")).allMatch(hit -> hit.is(Excerpt.Caveat.ABANDONED));
        assertThat(bench.only("herons").caveats()).isEmpty();
    }

    @Test
    void aChosenTitleBeatsALaterGeneratedOne() {
        bench.write(file, user("first prompt"));
        assertThat(bench.only("prompt").session().title()).isEqualTo("first prompt");
        bench.append(
                file,
                line("{'type':'custom-title','customTitle':'Mine'}"),
                line("{'type':'ai-title','aiTitle':'Generated'}"));
        assertThat(bench.only("prompt").session().title()).isEqualTo("Mine");
    }

    @Test
    void aSessionThatCarriesOutAPlanIsTitledByIt() {
        bench.write(file, user("Implement the following plan:\n\n# Cap the WAL\n\nSteps follow."));
        assertThat(bench.only("steps").session().title()).isEqualTo("Cap the WAL");
    }

    @Test
    void anOldSummaryRecordTitlesTheSessionThatItPointsTo() {
        bench.write(file, with(user("older work"), "uuid", "leaf"));
        bench.write(
                bench.claude(2), line("{'type':'summary','summary':'Given later','leafUuid':'leaf'}"), user("newer"));
        assertThat(bench.only("older").session().title()).isEqualTo("Given later");
        assertThat(bench.only("newer").session().title()).isEqualTo("newer");
    }

    @Test
    void aForkIsOneHitThatNamesBoth() {
        String shared = assistant("advisory locks");
        bench.write(bench.claude(2), shared);
        bench.write(file, shared, user("one more turn"));
        Excerpt hit = bench.only("advisory");
        assertThat(hit.session().id()).isEqualTo(id(2));
        assertThat(hit.copies()).hasSize(1);
        assertThat(bench.hits("advisory", where("session", id(1))))
                .singleElement()
                .returns(file.toString(), Excerpt::file);
    }

    @Test
    void aMessagesLastTokenCountIsTheOneThatCounts() {
        for (int tokens : List.of(9, 9, 159)) {
            bench.append(
                    file,
                    claude(
                            "'type':'assistant','message':{'id':'m','content':[],'usage':{'input_tokens':3,'output_tokens':"
                                    + tokens + "}}"));
            bench.sync();
        }
        assertThat(bench.contents().usage()).extracting(Usage::tokens).containsExactly(new Tokens(3, 159, 0, 0, 0));
    }

    @Test
    void colourCodesDoNotStickToWords() {
        bench.write(file, result("c", "\033[31mFAILED\033[0m test_sum", true));
        assertThat(bench.only("FAILED").text()).isEqualTo("FAILED test_sum");
    }
}
