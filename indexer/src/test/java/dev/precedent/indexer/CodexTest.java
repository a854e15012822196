package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Requests.where;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.indexer.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CodexTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private final Path file = fixture.codex(1);

    @Test
    void aReplyAndItsDuplicateAreOneEntryEvenAcrossSyncs() {
        fixture.write(
                file,
                codexHeader(id(1), ""),
                codexSays("user", "# AGENTS.md instructions for /work\nrules"),
                codexSays("user", "why late"),
                codex("event_msg", "'type':'agent_message','message':'server time'"));
        fixture.sync();
        fixture.append(
                file,
                codexSays("assistant", "server time"),
                codex("event_msg", "'type':'task_complete','last_agent_message':'server time'"),
                codexSays("user", "why late"));
        fixture.sync();
        assertThat(fixture.contents().said())
                .containsExactly(
                        "system: # AGENTS.md instructions for /work\nrules",
                        "user: why late",
                        "assistant: server time",
                        "user: why late");
    }

    @Test
    void aScriptTakesItsOutcomeAndEditsFromItsSteps() {
        fixture.write(
                file,
                codexHeader(id(1), ""),
                codex(
                        "response_item",
                        "'type':'custom_tool_call','call_id':'c','name':'exec','input':?",
                        "await tools.apply_patch(p); text(await tools.exec_command({cmd: \"make check\"}))"),
                codex(
                        "event_msg",
                        "'type':'item_completed','item':{'type':'FileChange','id':'exec-1','status':'completed','changes':{'/work/shop/a.py':{}}}"),
                codex(
                        "event_msg",
                        "'type':'item_completed','item':{'type':'CommandExecution','id':'exec-2','exit_code':3}"),
                output("c", "Script completed\nWall time 0 seconds\nOutput:\n{\"output\":\"one\\nFAILED sum\"}"));
        assertThat(fixture.only("FAILED"))
                .returns("one\nFAILED sum", Excerpt::text)
                .returns(Outcome.ERROR, Excerpt::status);
        assertThat(fixture.hits("", where("edited", "a.py").with("tool", "shell")))
                .singleElement()
                .returns("make check", Excerpt::text);
    }

    @Test
    void aLongCommandTakesItsOutcomeFromItsLastPoll() {
        fixture.write(
                file,
                codexHeader(id(1), ""),
                function("c", "exec_command", "{\"cmd\":\"cargo build\"}"),
                output("c", "Chunk ID: 1\nProcess running with session ID 77\nOutput:\ncompiling"));
        assertThat(fixture.only("cargo").status()).isNull();
        fixture.append(
                file,
                function("p", "write_stdin", "{\"session_id\":77}"),
                output("p", "Chunk ID: 2\nProcess exited with code 101\nOutput:\nbroken"));
        assertThat(fixture.only("cargo").status()).isEqualTo(Outcome.ERROR);
    }

    @Test
    void aLegacyForkCollapsesDespiteItsNewTimes() {
        String turn = codex("event_msg", "'type':'task_started','turn_id':'t1'");
        fixture.write(file, codexHeader(id(1), ""), turn, codexSays("assistant", "ocelot cutoff"));
        fixture.write(
                fixture.codex(2),
                codexHeader(id(2), ",'forked_from_id':'" + id(1) + "'"),
                codexHeader(id(1), ""),
                turn,
                codexSays("assistant", "ocelot cutoff"),
                codexSays("user", "forked on"));
        assertThat(fixture.only("ocelot").file()).isEqualTo(file.toString());
        assertThat(fixture.only("forked").session().id()).isEqualTo(id(2));
    }

    @Test
    void aRollbackAbandonsTheLastTurns() {
        fixture.write(
                file,
                codexSays("user", "kept"),
                codexSays("user", "undone"),
                codex("event_msg", "'type':'thread_rolled_back','num_turns':1"),
                codexSays("user", "after"));
        assertThat(fixture.hits(""))
                .filteredOn(hit -> hit.is(Excerpt.Caveat.ABANDONED))
                .extracting(Excerpt::text)
                .containsExactly("undone");
    }

    @Test
    void aRevertIsTheSameSessionAndAbandonsWhatItCut() {
        fixture.write(
                file, numbered(0, codexHeader(id(1), ""), codexSays("user", "kept"), codexSays("user", "albatross")));
        fixture.write(
                file.resolveSibling("rollout-2026-03-01T11-00-00-" + id(1) + "_" + id(9) + ".jsonl"),
                numbered(
                        2,
                        codexHeader(id(1), ",'history_base':{'end_ordinal_exclusive':2}"),
                        codexSays("user", "instead")));
        assertThat(fixture.read(id(1)))
                .extracting(Excerpt::text, hit -> hit.is(Excerpt.Caveat.ABANDONED))
                .containsExactly(tuple("kept", false), tuple("albatross", true), tuple("instead", false));
    }

    @Test
    void aSubagentCountsOnlyItsOwnWork() {
        fixture.write(
                file,
                numbered(
                        0,
                        codexHeader(id(1), ",'source':{'subagent':'review'},'subagent_history_start_ordinal':3"),
                        codexSays("user", "inherited"),
                        totals(5000, 5000),
                        codexSays("assistant", "own"),
                        totals(5100, 100),
                        totals(5100, 100),
                        totals(5130, 30)));
        fixture.sync();
        assertThat(fixture.contents().said()).containsExactly("assistant: own");
        assertThat(fixture.contents().usage())
                .extracting(usage -> usage.tokens().input())
                .containsExactly(100L, 30L);
        assertThat(fixture.only("own").session().kind()).isEqualTo(SessionKind.SUBAGENT);
    }

    @Test
    void theLastTitleInTheIndexWins() {
        Path titles = fixture.home.resolve(".codex/session_index.jsonl");
        fixture.write(file, codexHeader(id(1), ""), codexSays("user", "hello"));
        for (String title : List.of("First", "Second", "First")) {
            fixture.append(
                    titles,
                    line("{'id':?,'thread_name':?}", id(1), title),
                    line("{'id':?,'thread_name':'Other'}", id(2)));
            assertThat(fixture.only("hello").session().title()).isEqualTo(title);
        }
        assertThat(fixture.precedent().status(Filters.NONE).value().sessions()).isEqualTo(1);
    }

    @Test
    void bothLayoutsOf2025AreRead() {
        String item = "{'type':'message','role':'user','content':[{'type':'input_text','text':?}]}";
        Path sessions = fixture.home.resolve(".codex/sessions");
        fixture.write(
                sessions.resolve("rollout-2025-04-20-" + id(1) + ".json"),
                line(
                                "{'session':{'id':?},'items':[" + item + "," + item + "]}",
                                id(1),
                                "document twice",
                                "document twice")
                        .replace(",", ",\n"));
        fixture.write(
                sessions.resolve("rollout-2025-07-01-" + id(2) + ".jsonl"),
                line("{'id':?,'timestamp':'2025-07-01T08:00:00Z','instructions':null}", id(2)),
                line("{'record_type':'state'}"),
                line(item, "bare item"),
                line(
                        "{'type':'function_call','name':'shell','call_id':'c','arguments':?}",
                        "{\"command\":[\"bash\",\"-lc\",\"ls src\"]}"),
                line(
                        "{'type':'function_call_output','call_id':'c','output':?}",
                        "{\"output\":\"a.py\",\"metadata\":{\"exit_code\":0}}"));
        assertThat(fixture.hits("\"document\""))
                .hasSize(2)
                .allMatch(hit -> hit.role() == Role.USER && hit.time() == null);
        assertThat(fixture.read(id(2)))
                .extracting(Excerpt::text, Excerpt::status)
                .containsExactly(tuple("bare item", null), tuple("ls src", Outcome.OK));
        assertThat(fixture.search("bare").coverage().unparsed()).isZero();
    }

    private static String function(String id, String name, String arguments) {
        return codex("response_item", "'type':'function_call','call_id':?,'name':?,'arguments':?", id, name, arguments);
    }

    private static String output(String id, String text) {
        return codex("response_item", "'type':'function_call_output','call_id':?,'output':?", id, text);
    }

    private static String totals(int total, int last) {
        return codex(
                "event_msg",
                "'type':'token_count','info':{'total_token_usage':{'input_tokens':%d,'total_tokens':%d},'last_token_usage':{'input_tokens':%d}}"
                        .formatted(total, total, last));
    }

    private static String numbered(int first, String... lines) {
        return IntStream.range(0, lines.length)
                .mapToObj(i -> "{\"ordinal\":" + (first + i) + "," + lines[i].substring(1))
                .collect(joining());
    }
}
