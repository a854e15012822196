package dev.precedent.cli;

import static dev.precedent.cli.AuditFixtures.fill;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HandoffTest {
    private static final Invocation.Terminals PIPES = new Invocation.Terminals(false, false, false);
    private static final String PROPOSAL =
            "I propose two steps.\n1. Add a ledger table.\n2. Move refunds onto it.\nShall I start?";

    private Terminal terminal;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
    }

    @ParameterizedTest
    @EnumSource
    void aHandoffHasThePlanThatOkApprovedAndWhatIsDoneAndOpen(AuditFixtures.Agent agent) {
        scene(agent, 1)
                .user("Refunds are counted twice")
                .assistant("The sum is taken in two places.")
                .user("Never touch the invoices table")
                .assistant("Understood.")
                .user("What would you change?")
                .assistant(PROPOSAL)
                .user("ok")
                .edit("/repo/ledger.sql", "a", "b")
                .shell("make migrate", 2, "error: no database")
                .shell("make migrate", 0, "migrated")
                .shell("git commit -am 'Add the ledger'", 0, "[main 3f2a9c1] Add the ledger")
                .edit("/repo/refund.go", "a", "b")
                .shell("go test ./...", 1, "--- FAIL: TestRefund");
        String text = handoff();
        assertThat(text)
                .containsSubsequence(
                        "in the middle of its work",
                        "Latest request:",
                        "What would you change?",
                        "What the user approved:",
                        "2. Move refunds onto it.",
                        "user: ok",
                        "Goal at the start:",
                        "counted twice",
                        "Decisions",
                        "Never touch the invoices table",
                        "Done:",
                        "commit: 3f2a9c1 Add the ledger",
                        "ledger.sql",
                        "Open:",
                        "edited since the last commit: refund.go",
                        "last tests failed: go test ./...",
                        "TestRefund",
                        "coverage: complete");
        assertThat(section(text, "Open")).doesNotContain("make migrate", "ledger.sql");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2|true",
                "Ja, bitte|true",
                "好的|true",
                "yes, but keep the old table|true",
                "no|false",
                "thanks!|false",
                "Explain step two|false"
            })
    void onlyAnApprovalMakesAReplyThePlan(String answer, boolean approves) {
        claude().user("Refunds are counted twice").assistant(PROPOSAL).user(answer);
        assertThat(section(handoff(), "What the user approved").contains("ledger table"))
                .isEqualTo(approves);
    }

    @Test
    void aBareNoIsKeptWithItsQuestion() {
        claude().user("Refunds are counted twice")
                .assistant(PROPOSAL)
                .user("no")
                .assistant("I will leave it.")
                .user("Then only log the refunds");
        assertThat(section(handoff(), "Decisions")).containsSubsequence("question: Shall I start?", "user: no");
    }

    @Test
    void onlyThePlanThatPlanModeAcceptedIsApproved() {
        claude().user("Plan the move to a queue")
                .call(
                        "ExitPlanMode",
                        fill("{'plan':?}", "Use Kafka\nfor all of it"),
                        "The user doesn't want to proceed. To tell you how to proceed, the user said:\nToo heavy for us",
                        true)
                .call(
                        "ExitPlanMode",
                        fill("{'plan':?}", "Use a jobs table\nand poll it"),
                        "User has approved your plan.",
                        false);
        String text = handoff();
        assertThat(section(text, "What the user approved"))
                .contains("jobs table")
                .doesNotContain("Kafka");
        assertThat(text).contains("user: Too heavy for us");
    }

    @Test
    void aLongPlanIsCutToItsOutline() {
        String steps = IntStream.rangeClosed(1, 12)
                .mapToObj(step -> "## Part " + step + "\n" + "Some detail is given here. ".repeat(60))
                .collect(joining("\n"));
        claude().user("Implement the following plan:\n\n# Queue\n" + steps);
        assertThat(handoff())
                .contains("## Part 1\n", "## Part 7\n", "## Part 12\n", "[…]")
                .hasSizeBetween(5700, 6000);
    }

    @Test
    void itSaysHowTheSessionStopped() {
        AuditFixtures scene = claude().user("Ship the release");
        assertThat(stopped()).isEqualTo("unanswered");
        scene.shell("make dist", 0, "built");
        assertThat(stopped()).isEqualTo("mid_turn");
        scene.assistant("Which channel?\n1. Beta\n2. Stable");
        assertThat(stopped()).isEqualTo("question");
        scene.user("2")
                .call(
                        "Bash",
                        "{\"command\":\"make publish\"}",
                        "The user doesn't want to proceed with this tool use.",
                        true);
        assertThat(stopped()).isEqualTo("refused");
        scene.assistant("I have not published it.");
        assertThat(stopped()).isEqualTo("replied");
        pending(scene, "Bash", "{\"command\":\"make sign\"}");
        assertThat(stopped()).isEqualTo("mid_call");
        assertThat(handoff()).containsPattern("Where it stopped: mid-call.*\n  \\w+:\\d+ Bash: make sign\n");
    }

    @Test
    void aQuestionToolThatWaitsIsQuoted() {
        pending(
                claude().user("Ship the release"),
                "AskUserQuestion",
                "{\"questions\":[{\"question\":\"Beta or stable?\"}]}");
        assertThat(handoff()).containsPattern("has had no answer.\n.*Beta or stable");
    }

    @Test
    void aPollStandsForTheCommandThatIsStillRunning() {
        String running = "Chunk ID: 1\nWall time: 9 seconds\nProcess running with session ID 7\nOutput:\n";
        scene(AuditFixtures.Agent.CODEX, 1)
                .user("Run all the tests")
                .call("exec_command", "{\"cmd\":\"cargo test\"}", running + "Compiling", false)
                .call("write_stdin", "{\"session_id\":7}", running, false)
                .call("write_stdin", "{\"session_id\":7}", running, false);
        assertThat(handoff())
                .containsPattern("mid-call.*\n.*cargo test\nLatest")
                .doesNotContain("tests passed", "write_stdin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        CLAUDE | TodoWrite   | {'todos':[{'content':'Dig','status':'completed','activeForm':'Digging'},{'content':'Sow beans','status':'pending'}]}
        CODEX  | update_plan | {'explanation':'On we go','plan':[{'step':'Dig','status':'completed'},{'step':'Sow beans','status':'pending'}]}
        CODEX  | exec        | await tools.update_plan({plan:[{step:'Dig',status:'completed'},{step:'Sow beans',status:'pending'}]});
        PI     | write_todos | {'todos':[{'description':'Dig','status':'completed'},{'description':'Sow beans','status':'pending'}]}
        PI     | update_todo | {'todos':'- [x] Dig\\n- [ ] Sow beans'}
        """)
    void theLastToDoListIsShown(AuditFixtures.Agent agent, String tool, String arguments) {
        String json = arguments.replace('\'', '"');
        scene(agent, 1)
                .user("Plant the garden")
                .call(tool, json.replace("Sow beans", "Weed"), "saved", false)
                .call(tool, json, "saved", false);
        assertThat(section(handoff(), "The agent's to-do list"))
                .contains("closed: [completed] Dig\n", "open: [pending] Sow beans\n")
                .doesNotContain("Weed");
    }

    @Test
    void tasksAreFollowedThroughTheirUpdates() {
        AuditFixtures scene = claude().user("Plant the garden");
        List<String> subjects = List.of("Dig", "Sow", "Weed");
        for (int id = 1; id <= subjects.size(); id++) {
            scene.call(
                    "TaskCreate",
                    fill("{'subject':?}", subjects.get(id - 1)),
                    "Task #" + id + " created successfully: " + subjects.get(id - 1),
                    false);
        }
        scene.call("TaskUpdate", fill("{'taskId':'2','status':'in_progress'}"), "Updated", false)
                .call("TaskUpdate", fill("{'taskId':'3','status':'deleted'}"), "Updated", false)
                .user("Now water the roses");
        assertThat(section(handoff(), "The agent's to-do list, from before the latest request"))
                .contains("[pending] Dig\n", "[in progress] Sow\n")
                .doesNotContain("Weed");
    }

    @Test
    void aSummaryGivesItsNextStepFirst() {
        String summary = "1. Intent:\n" + "The ledger was discussed at length. ".repeat(300)
                + "\n2. Pending Tasks:\n- Write the docs\n3. Next Step:\nBackfill March.\n";
        claude().user("Refunds are counted twice")
                .record("'type':'user','isCompactSummary':true,'message':{'content':?}", summary);
        assertThat(handoff("--max-chars", "1500"))
                .containsSubsequence("own summary", "Backfill March.", "Write the docs", "The ledger was discussed");
    }

    @Test
    void theIssueThatARequestNamesIsQuoted() {
        claude().user("Please fix issue 12")
                .shell("gh issue view 12", 0, "Exports lose their last row")
                .shell("ls", 0, "export.go");
        assertThat(section(handoff(), "The last issue that it read")).contains("Exports lose their last row");
    }

    @Test
    void anUndoneBranchIsLeftOut() {
        AuditFixtures scene = scene(AuditFixtures.Agent.CODEX, 1)
                .user("Speed up the export")
                .assistant("It is slow in two places.")
                .user("Rewrite it in Rust")
                .edit("/repo/export.rs", "a", "b");
        scene.record("'type':'event_msg','payload':{'type':'thread_rolled_back','num_turns':1}")
                .user("Add an index to the table");
        assertThat(handoff()).contains("Add an index").doesNotContain("Rust", "export.rs");
    }

    @Test
    void theBudgetIsUsedAndNeverExceeded() {
        AuditFixtures scene = claude();
        for (int turn = 0; turn < 40; turn++) {
            scene.user("Request " + turn + " is here. " + "It has some detail. ".repeat(20))
                    .shell("tool" + turn, 1, "error: broken\n".repeat(50))
                    .assistant("This much was done. ".repeat(80));
        }
        for (int budget : List.of(2000, 6000, 30_000)) {
            String text = handoff("--max-chars", String.valueOf(budget));
            assertThat(text).contains("Request 39 is here.").hasSizeBetween(budget * 8 / 10, budget);
            assertThat(text.lines().filter(line -> line.contains("This much")))
                    .isNotEmpty()
                    .allMatch(line -> line.endsWith("was done.") || line.endsWith("[…]"));
        }
        for (int budget : List.of(1, 100, 400, 800)) {
            assertThat(handoff("--max-chars", String.valueOf(budget))).hasSizeLessThanOrEqualTo(budget);
        }
        assertThat(handoff("--max-chars", "0"))
                .doesNotContain(". […]", "(in part)")
                .contains("Request 17 is here.");
        assertThat(terminal.run("handoff", "00000001", "--json").json().text("handoff"))
                .isEqualTo(handoff());
    }

    @Test
    void theDefaultIsTheLatestWorkOtherThanTheCallers() {
        claude().user("Sort the apples").shell("make apples", 0, "");
        scene(AuditFixtures.Agent.CODEX, 2).user("Sort the pears").shell("make pears", 0, "");
        scene(AuditFixtures.Agent.PI, 3).user("hi").assistant("Hello.");
        String caller = "00000002-0000-4000-8000-000000000000";
        assertThat(terminal.run("handoff", "--project", "repo").out()).contains("pears");
        assertThat(terminal.run("handoff", "--project", "repo", "--agent", "claude")
                        .out())
                .contains("apples");
        assertThat(terminal.run(Map.of("CODEX_THREAD_ID", caller), PIPES, "", "handoff", "--project", "repo")
                        .out())
                .contains("apples");
        assertThat(terminal.run(Map.of("CODEX_THREAD_ID", caller), PIPES, "", "handoff", caller)
                        .out())
                .contains("pears");
    }

    @Test
    void withoutASessionOrAProjectOnlyThisProjectIsConsidered() throws IOException {
        claude().user("Sort the apples").shell("make apples", 0, "");
        Terminal.Result result = terminal.run("handoff");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("no earlier session to hand over in this project");
        Path here = scene(AuditFixtures.Agent.PI, 2).user("Sort the plums").file();
        Files.writeString(
                here,
                Files.readString(here)
                        .replace("\"/repo\"", Json.of(Terminal.DEMO.toString()).toString()));
        assertThat(terminal.run("handoff").out()).contains("plums");
    }

    @Test
    void filtersChooseTheSessionAndOnlyUntilCutsIt() {
        claude().user("Sort the apples").edit("/repo/apples.txt", "a", "b").user("Now sort the pears");
        assertThat(handoff("--edited", "apples.txt")).contains("Sort the apples", "pears");
        assertThat(handoff("--until", "2026-03-01T10:16:44Z"))
                .contains("Sort the apples")
                .doesNotContain("pears");
        assertThat(terminal.run("handoff", "00000001", "--since", "2027-01-01").err())
                .contains("left out by the filters");
    }

    @Test
    void noSecretComesOutAtAnyBudget() {
        String secret = "sk-ant-" + "Zq7".repeat(12);
        AuditFixtures scene = claude().user("Use " + secret)
                .assistant("Shall I use " + secret + "?")
                .user("ok")
                .edit("/out/" + secret, "a", "b")
                .call("TodoWrite", fill("{'todos':[{'content':?,'status':'pending'}]}", secret), "saved", false)
                .record("'type':'user','isCompactSummary':true,'message':{'content':?}", "Next step:\n" + secret)
                .shell("git commit -m x", 0, "[main 3f2a9c1] " + secret);
        for (int lead = 90; lead < 420; lead += 29) {
            scene.shell(
                    "tool" + lead + " " + "x".repeat(lead) + " " + secret,
                    1,
                    "error: " + "y".repeat(lead) + " " + secret);
        }
        pending(scene, secret, fill("{'key':?}", secret));
        for (String budget : List.of("500", "2000", "6000", "0")) {
            assertThat(handoff("--max-chars", budget)).doesNotContain("Zq7");
        }
        assertThat(handoff()).contains("[redacted:api-key]");
    }

    private String handoff(String... flags) {
        Terminal.Result result = terminal.run(Stream.concat(Stream.of("handoff", "00000001"), Stream.of(flags))
                .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    private String stopped() {
        return terminal.run("handoff", "00000001", "--json").json().text("stopped");
    }

    /** The indented lines under a heading; empty if there is no such heading. */
    private static String section(String text, String heading) {
        return text.lines()
                .dropWhile(line -> !line.startsWith(heading))
                .skip(1)
                .takeWhile(line -> line.startsWith(" "))
                .map(line -> line + "\n")
                .collect(joining());
    }

    private static void pending(AuditFixtures scene, String tool, String arguments) {
        scene.record(
                "'type':'assistant','message':{'content':[{'type':'tool_use','id':'last','name':?,'input':#}]}",
                tool,
                arguments);
    }

    private AuditFixtures claude() {
        return scene(AuditFixtures.Agent.CLAUDE, 1);
    }

    private AuditFixtures scene(AuditFixtures.Agent agent, int session) {
        return new AuditFixtures(terminal.home(), agent, session);
    }
}
