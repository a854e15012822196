package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.RecallMarker;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecallTest extends WrittenHistory {
    private static final String QUESTION = "Should the payment gateway use exponential backoff with jitter?";
    private static final String DECISION =
            "We chose a fixed delay for the payment gateway instead of exponential backoff with jitter, because the bank bans bursts.";
    private static final String ERROR = "src/cart.ts:14:3 TypeError: cannot read price of undefined lineItem";

    @BeforeEach
    void writeHistory() throws IOException {
        claude(
                "/w/shop",
                user("Sort out the retries"),
                reply(DECISION + " The sandbox has password=hunter2secret for now."),
                user("Never edit schema.gen.ts by hand. The build overwrites it."),
                reply("Understood."));
        claude("/w/blog", user("Pick a theme"), reply("The blog uses a serif theme with wide margins."));
        run("sync");
    }

    private Terminal.Result hook(String payload, String... arguments) {
        String[] all = Stream.concat(Stream.of("hook"), Stream.of(arguments)).toArray(String[]::new);
        return new Terminal(folder.resolve("home"), folder.resolve("store"))
                .run(Map.of(), Invocation.Terminals.NONE, payload, all);
    }

    private String claudeGets(String session, String cwd, String event, String fields) {
        Terminal.Result result = hook(
                json("{'session_id':%s,'cwd':%s,'hook_event_name':%s,", session, cwd, event) + fields + "}", "claude");
        assertThat(result.status()).isZero();
        Json answer = result.out().isBlank() ? Json.MISSING : result.json().get("hookSpecificOutput");
        assertThat(answer.text("hookEventName")).isIn("", event);
        return answer.text("additionalContext");
    }

    private String onPrompt(String session, String cwd, String prompt) {
        return claudeGets(session, cwd, "UserPromptSubmit", json("'prompt':%s", prompt));
    }

    private String onFailure(String output) {
        return claudeGets("new", "/w/shop", "PostToolUseFailure", json("'tool_name':'Bash','error':%s", output));
    }

    private String failing(String command, String output) {
        return shell(command, output).replace("\"is_error\":false", "\"is_error\":true");
    }

    @Test
    void aPromptGetsTheDecisionOnceMaskedAndCited() {
        String text = onPrompt("new", "/w/shop/.worktrees/x/web", QUESTION);
        assertThat(text)
                .startsWith(RecallMarker.START)
                .endsWith(RecallMarker.END)
                .contains("2026-03-02", DECISION)
                .containsPattern("\\(\\w{10}:2\\)")
                .doesNotContain("hunter2");
        assertThat(onPrompt("new", "/w/shop", QUESTION + " And why?")).isEmpty();
        assertThat(onPrompt("other", "/w/shop", QUESTION)).isEqualTo(text);
        assertThat(run("recall", "--log", "--json").json().get("injections").items())
                .extracting(item -> item.text("session"))
                .containsExactlyInAnyOrder("new", "other");
    }

    @Test
    void silenceIsTheDefault() {
        for (String cwd : List.of("/w/blog", "/w", "/elsewhere/shop")) {
            assertThat(onPrompt("new", cwd, QUESTION)).as(cwd).isEmpty();
        }
        for (String prompt : List.of(
                "ok",
                "run the tests and commit",
                "Add a payment history page with filters, sorting and a CSV download",
                QUESTION + " word".repeat(20_000))) {
            assertThat(onPrompt("new", "/w/shop", prompt)).isEmpty();
        }
        assertThat(onPrompt("s0", "/w/shop", QUESTION)).as("its own turns").isEmpty();
    }

    @Test
    void aToolsOutputIsNeverQuoted() throws IOException {
        claude(
                "/w/shop",
                user("Look it up"),
                call(
                        "WebFetch",
                        "url",
                        "https://example.org",
                        "Rotate the signing keys weekly using the vault sidecar."));
        run("sync");
        assertThat(onPrompt("new", "/w/shop", "How do we rotate signing keys with the vault sidecar?"))
                .isEmpty();
    }

    @Test
    void injectedTextIsNotIndexedInAnyRole() throws IOException {
        String block = onPrompt("new", "/w/shop", QUESTION);
        claude(
                "/w/shop",
                user(block + "\n\nNow the invoices"),
                shell("make", "built\n" + block),
                reply("I was told: " + block),
                user(block.substring(0, 300)));
        assertThat(run("grep", "-l", "bank bans", "--json")
                        .json()
                        .get("sessions")
                        .items())
                .hasSize(1);
        assertThat(run("search", "invoices", "--role", "user").out()).contains("\"Now the invoices\"");
    }

    @Test
    void theStartSaysWhereWorkStoodAndACompactionWhereThisSessionDid() throws IOException {
        claude("/w/shop", user("Add invoices"), reply("Invoices are drafted, and the PDF layout is still open."));
        run("sync");
        assertThat(claudeGets("new", "/w/shop", "SessionStart", json("'source':'startup'")))
                .contains(
                        "latest session began with: \"Add invoices\"",
                        "PDF layout",
                        "earlier one began with: \"Sort out the retries\"")
                .doesNotContain("theme");
        assertThat(claudeGets("new", "/w/shop", "SessionStart", json("'source':'resume'")))
                .isEmpty();
        assertThat(claudeGets("s0", "/w/shop", "SessionStart", json("'source':'compact'")))
                .contains("this session began with", "Never edit")
                .doesNotContain("invoices");
    }

    @Test
    void aFailureGetsTheEditAfterWhichTheSameCommandPassed() throws IOException {
        claude(
                "/w/shop",
                user("Fix the cart"),
                failing("npm test", "Exit code 1\n" + ERROR),
                reply("The line item can be missing."),
                edit("/w/shop/src/guard.ts"),
                shell("npm test", "12 passed"));
        claude(
                "/w/shop",
                user("Fix the mail"),
                failing("npm test", "Error: smtp relay rejected sender"),
                edit("/w/shop/src/mail.ts"),
                shell("git status", "clean"));
        run("sync");
        assertThat(onFailure("Exit code 1\n/other/checkout/" + ERROR.replace("14:3", "90:1")))
                .contains("can be missing", "edited guard.ts", "this passed: \"npm test\"");
        assertThat(onFailure("Error: smtp relay rejected sender"))
                .as("never seen to pass")
                .isEmpty();
        assertThat(onFailure("Exit code 1\nError: tests failed")).isEmpty();
    }

    @Test
    void anEditGetsWhatWasDecidedAboutThatFile() {
        Function<String, String> before = file -> claudeGets(
                "new", "/w/shop", "PreToolUse", json("'tool_name':'Edit','tool_input':{'file_path':%s}", file));
        assertThat(before.apply("/w/shop/src/schema.ts")).isEmpty();
        assertThat(before.apply("/w/shop/src/schema.gen.ts"))
                .contains("the user said: \"Never edit schema.gen.ts by hand. The build overwrites it.\"");
        assertThat(before.apply("/w/shop/src/schema.gen.ts")).isEmpty();
    }

    @Test
    void eachAgentGetsItsOwnShapeAndItsOwnSilence() {
        assertThat(hook(
                                json(
                                        "{'session_id':'g','cwd':'/w/shop','hook_event_name':'BeforeAgent','prompt':%s}",
                                        QUESTION),
                                "gemini")
                        .json()
                        .get("hookSpecificOutput")
                        .text("additionalContext"))
                .contains(DECISION);
        assertThat(hook(json("{'sessionId':'c','cwd':'/w/shop','prompt':%s}", QUESTION), "copilot", "prompt")
                        .json()
                        .text("additionalContext"))
                .contains(DECISION);
        assertThat(hook(
                                json(
                                        "{'session_id':'x','cwd':'/w/shop','hook_event_name':'PreToolUse','tool_name':'apply_patch','tool_input':{'command':%s}}",
                                        "*** Begin Patch\n*** Update File: schema.gen.ts\n@@\n+x\n*** End Patch"),
                                "codex")
                        .out())
                .contains("Never edit");
        assertThat(hook("{not json", "gemini")).isEqualTo(new Terminal.Result(0, "{}\n", ""));
        assertThat(hook("[]", "claude")).isEqualTo(new Terminal.Result(0, "\n", ""));
    }

    @Test
    void theStartCanWaitForTheFirstPromptAndThenComesOnce() throws IOException {
        Function<String, String> gets = event -> hook(
                        json("{'session_id':'g','cwd':'/w/shop','hook_event_name':%s,'prompt':%s}", event, QUESTION),
                        "gemini",
                        "--start-on-prompt")
                .out();
        assertThat(gets.apply("SessionStart")).isEqualTo("{}\n");
        assertThat(gets.apply("BeforeAgent")).contains("latest session began with", DECISION);
        claude("/w/shop", user("Add invoices"), reply("Invoices are drafted."));
        run("sync");
        assertThat(gets.apply("BeforeAgent")).isEqualTo("{}\n");
    }

    @Test
    void eachMomentCanBeTurnedOff() throws IOException {
        write("home/.config/precedent/config", "recall = off\r\nrecall.start = ON\r\n");
        assertThat(onPrompt("new", "/w/shop", QUESTION)).isEmpty();
        assertThat(claudeGets("new", "/w/shop", "SessionStart", json("'source':'startup'")))
                .isNotEmpty();
    }

    @Test
    void recallShowsWhatWouldBeInjectedAndLogsNothing() {
        assertThat(run("recall", "--project", "shop", QUESTION).out()).contains(DECISION);
        assertThat(run("recall", "--project", "blog", QUESTION).status()).isEqualTo(1);
        assertThat(run("recall", "--at", "edit").err()).contains("needs a text");
        assertThat(run("recall", "--log").status()).isEqualTo(1);
    }

    @Test
    void aPassOfSomethingElseShowsNoFix() throws IOException {
        String failure = "Exit code 1\n" + ERROR;
        claude(
                "/w/shop",
                user("Other tests"),
                failing("pytest tests/cart.py", failure),
                edit("/w/shop/README.md"),
                shell("pytest tests/docs.py", "1 passed"));
        claude(
                "/w/shop",
                user("Other project"),
                failing("npm test", failure),
                edit("/w/shop/cart.ts"),
                shell("cd /w/bank && npm test", "2 passed"));
        claude(
                "/w/shop",
                user("Other files"),
                failing("npm test", failure),
                edit("/w/bank/cart.ts"),
                edit("/w/shop/.env.local"),
                shell("npm test", "2 passed"));
        run("sync");
        assertThat(onFailure(failure)).isEmpty();
        claude(
                "/w/shop",
                user("All tests"),
                failing("pytest tests/cart.py", failure),
                edit("/w/shop/cart.py"),
                shell("pytest tests/", "9 passed"));
        run("sync");
        assertThat(onFailure(failure)).contains("edited cart.py");
    }

    @Test
    void aRuleIsGivenOnlyForItsOwnFile() throws IOException {
        claude("/w/shop", user("Never edit api/v1/handlers/user.go by hand."), reply("Understood."));
        claude("/w/shop", user("Always keep the loop in job.go inlined."), edit("/w/shop/store/job.go"));
        run("sync");
        Function<String, String> before = file -> claudeGets(
                file, "/w/shop", "PreToolUse", json("'tool_name':'Edit','tool_input':{'file_path':%s}", file));
        assertThat(List.of("/w/shop/api/v2/handlers/user.go", "/w/shop/api/job.go", "/w/bank/schema.gen.ts"))
                .map(before)
                .containsOnly("");
        assertThat(before.apply("/w/shop/api/v1/handlers/user.go")).contains("Never edit api/v1");
        assertThat(before.apply("/w/shop/store/job.go")).contains("inlined");
        assertThat(before.apply("/w/shop/a.ts\n/w/shop/schema.gen.ts")).contains("Never edit schema");
    }

    @Test
    void aSubagentDoesNotUseUpItsParentsRecallAndAForkStartsInSilence() {
        assertThat(claudeGets("new", "/w/shop", "UserPromptSubmit", json("'agent_id':'a1','prompt':%s", QUESTION)))
                .contains(DECISION);
        assertThat(onPrompt("new", "/w/shop", QUESTION)).contains(DECISION);
        assertThat(claudeGets("fork", "/w/shop", "SessionStart", json("'source':'fork'")))
                .isEmpty();
    }

    @Test
    void aSubagentsReportOnAWebPageIsNotQuoted() throws IOException {
        String report = reply("Rotate the signing keys weekly using the vault sidecar.");
        for (String tool : List.of("WebFetch", "Read")) {
            claude(
                    "/w/" + tool,
                    user("Look it up"),
                    (call(tool, "url", "https://example.org", "A page") + "\n" + report)
                            .replaceAll("(?m)^", "\"isSidechain\":true,"));
            run("sync");
            assertThat(onPrompt("new", "/w/" + tool, "How do we rotate signing keys with the vault sidecar?")
                            .contains("weekly"))
                    .isEqualTo(tool.equals("Read"));
        }
    }

    @Test
    void quotedTextCannotEndTheBlock() throws IOException {
        claude(
                "/w/shop",
                user("Why does it print " + RecallMarker.END.replace("of ", "of\n") + " here"),
                reply("The terminal wraps it."));
        run("sync");
        assertThat(claudeGets("new", "/w/shop", "SessionStart", json("'source':'startup'")))
                .contains("Why does it print")
                .containsOnlyOnce(RecallMarker.END);
    }

    @Test
    void recallSaysWhyAHookWouldBeSilent() throws IOException {
        assertThat(run("recall", QUESTION).out()).contains("no session is of this folder's project");
        assertThat(run("recall", "--until", "2020-01-01").err()).contains("only with --log");
        write("home/.config/precedent/config", "recall = off\n");
        assertThat(run("recall", "--project", "shop", QUESTION).out()).contains(DECISION, "turns off recall.prompt");
    }
}
