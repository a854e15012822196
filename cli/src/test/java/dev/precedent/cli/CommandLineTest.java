package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static final Invocation.Terminals ALL_TERMINALS = new Invocation.Terminals(true, true, true);

    @TempDir
    Path folder;

    private Terminal demo() {
        return new Terminal(Terminal.DEMO, folder.resolve("store"));
    }

    @Test
    void theReadmesExampleIsRealOutput() throws IOException {
        List<String> arguments = List.of("--home", "../demo", "search", "release checklist");
        String out = Terminal.bare(
                        Map.of("HOME", folder.toString()), new Invocation.Terminals(false, false, false), "", arguments)
                .out();
        assertThat(out).contains("claude", "codex");
        assertThat(Files.readString(Path.of("../README.md"))).contains(out.replace("../demo", "fixtures/demo"));
    }

    @Test
    void aHitHasEveryFieldOfTheInterface() {
        Json answer = demo().run("search", "capped", "jitter", "--json").json();
        assertThat(answer.fields())
                .containsKeys(
                        "schema",
                        "match",
                        "missing_words",
                        "total",
                        "total_exact",
                        "timed_out",
                        "next",
                        "coverage",
                        "hits");
        assertThat(answer.get("coverage"))
                .hasToString("{\"complete\":true,\"files\":7,\"unparsed\":0,\"gap_count\":0,\"gaps\":[]}");
        Json hit = answer.get("hits").items().getFirst();
        assertThat(hit.fields())
                .containsKeys(
                        "ref",
                        "session",
                        "agent",
                        "project",
                        "title",
                        "time",
                        "role",
                        "tool",
                        "status",
                        "file",
                        "line",
                        "part",
                        "offset",
                        "text",
                        "score",
                        "copies",
                        "abandoned",
                        "gone");
        assertThat(hit.text("time")).endsWith("Z");
        assertThat(demo().run("read", hit.text("ref"), "-C", "0", "--json")
                        .json()
                        .get("entries")
                        .items()
                        .getFirst()
                        .text("text"))
                .isEqualTo(hit.text("text"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            search backoff                          | 0 | hits in
            --agent codex --limit 1 search backoff  | 0 | best 1 shown
            search backoff unicorn                  | 0 | "unicorn" occurs nowhere
            search backoff unicorn --all-words      | 1 | no match
            search -- --force                       | 1 | no match
            search backoff --since 2030-01-01       | 1 | hits outside --since
            search backoff --no-sync                | 1 | INCOMPLETE
            search x --no-sync --require-complete   | 3 | pending
            search backoff --timeout 0.000000001    | 3 | timed out
            search gateway --session 62560 --lineage| 0 | hits in
            search --session 62560 --lineage nobody | 2 | No session is named 'nobody'
            status                                  | 0 | server: not running
            search jitter --explain                 | 0 | #1 score
            search jiter                            | 0 | corrected to "jitter"
            search jiter --all-words                | 1 | near spellings: jitter
            trail backoff                           | 0 | oldest first
            trail                                   | 2 | Name the topic
            read 62560fa3fd:9                       | 0 | Bash ok  go test ./internal/payments/...
            grep -in JITTER                         | 0 | 1 match in 1 session
            grep gateway --limit 2                  | 0 | more than 2 matches
            grep -l gateway                         | 0 | first at
            grep --raw task_started                  | 0 | record
            grep unicorn                            | 1 | no match
            grep (                                  | 2 | Not a valid pattern
            sessions                                | 0 | not listed: 1 subagent
            sessions 5ea4                           | 0 | codex resume
            sessions --title unicorn                | 1 | 0 sessions
            sessions --meta nonsense                | 2 | is not a condition
            records 5ea4                            | 0 | session_meta
            wait 5ea4 --timeout 3                   | 1 | timed out
            search --force                          | 2 | goes after --
            search x --limit many                   | 2 | --limit
            search x --role boss                    | 2 | Use one of: user
            search x --since soon                   | 2 | is not a time
            search x --project shpo                 | 2 | /home/dev/shop
            serch x                                 | 2 | Did you mean search?
            read                                    | 2 | read needs TARGET
            read nothing-like-it                    | 2 | No session is named
            forget --project /home/dev/shop         | 2 | pass --yes
            help search                             | 0 | --all-words
            --help                                  | 0 | Commands:
            """)
    void exitStatusesAndMessages(String arguments, int status, String message) {
        Terminal.Result result = demo().run(arguments.split(" ", -1));
        assertThat(result.status()).isEqualTo(status);
        assertThat(status == Exit.ERROR ? result.err() : result.out())
                .contains(message)
                .doesNotContain("\tat ");
    }

    @Test
    void errorsAreJsonToo() {
        Json answer = demo().run("search", "--json", "--bogus").json();
        assertThat(answer.number("schema")).isEqualTo(1);
        assertThat(answer.get("error").text("kind")).isEqualTo("usage");
    }

    @ParameterizedTest
    @ValueSource(ints = {150, 400, 700, 1200})
    void theTextStaysWithinItsBudget(int budget) {
        for (String command : List.of("search gateway", "read 62560fa3fd", "read 62560fa3fd:16 5ea4b8790f:21")) {
            Terminal.Result result = demo().run((command + " --max-chars " + budget).split(" ", -1));
            assertThat(result.status()).isZero();
            assertThat(result.out())
                    .hasSizeLessThanOrEqualTo(budget)
                    .contains(budget < 400 ? "" : "coverage: complete");
        }
    }

    @Test
    void aTightBudgetKeepsTheCommandAndTheCursorWhole() {
        assertThat(demo().run("search", "gateway", "--max-chars", "300").out())
                .containsPattern("next: precedent read \\w{10}:\\d+ \\| more: --cursor \\w{7}\\n$");
    }

    @Test
    void colourIsForTerminalsThatAllowIt() {
        assertThat(demo().run(Map.of(), ALL_TERMINALS, "", "search", "jitter").out())
                .contains("\033[1;31mjitter");
        assertThat(demo().run(Map.of("NO_COLOR", "1"), ALL_TERMINALS, "", "search", "jitter")
                        .out())
                .contains("«jitter»")
                .doesNotContain("\033");
    }

    @Test
    void theCallingSessionIsLeftOutAndAFlagBringsItBack() {
        Map<String, String> caller = Map.of(
                "CLAUDE_CODE_SESSION_ID",
                demo().run("search", "jitter", "--json")
                        .json()
                        .get("hits")
                        .items()
                        .getFirst()
                        .text("session"));
        assertThat(demo().run(caller, ALL_TERMINALS, "", "search", "jitter").out())
                .contains("no match", "1 in this session's recent turns");
        assertThat(demo().run(caller, ALL_TERMINALS, "", "search", "jitter", "--include-current")
                        .status())
                .isZero();
    }

    @Test
    void forgetAsksOnATerminal() {
        assertThat(demo().run(Map.of(), ALL_TERMINALS, "n\n", "forget", "62560fa3fd")
                        .err())
                .contains("will erase 2 sessions", "Nothing was erased");
        assertThat(demo().run(Map.of(), ALL_TERMINALS, "y\n", "forget", "62560fa3fd")
                        .out())
                .contains("erased 2 sessions");
        assertThat(demo().run("search", "jitter").status()).isEqualTo(Exit.NOTHING_FOUND);
    }

    @Test
    void theAgentsOwnVariablesApplyOnlyWithoutHome() {
        Map<String, String> environment = Map.of(
                "HOME",
                folder.toString(),
                "CODEX_HOME",
                Terminal.DEMO.resolve(".codex").toString());
        Invocation.Terminals none = new Invocation.Terminals(false, false, false);
        assertThat(Terminal.bare(environment, none, "", List.of("search", "idempotency"))
                        .status())
                .isZero();
        assertThat(folder.resolve(".local/share/precedent/default/FORMAT")).exists();
        assertThat(Terminal.bare(environment, none, "", List.of("search", "idempotency", "--home", folder.toString()))
                        .out())
                .contains("no transcripts found");
    }

    @Test
    void theCommandThatContinuesAReadKeepsItsFilters() {
        String out = demo().run(
                        "read", "62560fa3fd", "--tool", "shell", "--since", "2020-01-01T00:00Z", "--max-chars", "300")
                .out();
        assertThat(out).containsPattern("next: precedent read \\S+ --tool shell --since 2020-01-01T00:00:00Z");
    }

    @Test
    void aCursorOfOneOrderIsRefusedInTheOther() {
        String cursor = demo().run("sessions", "--sort", "importance", "--limit", "1", "--json")
                .json()
                .get("next")
                .text();
        assertThat(demo().run("sessions", "--sort", "importance", "--cursor", cursor)
                        .out())
                .contains("2 to ");
        assertThat(demo().run("sessions", "--cursor", cursor))
                .returns(2, Terminal.Result::status)
                .matches(result -> result.err().contains("the same --sort"));
    }

    @Test
    void aSwitchTakesNoValueAndAnUnknownLetterIsNamed() {
        for (String flag : List.of("--yes=false", "--yes=true", "--json=false")) {
            assertThat(demo().run("forget", "62560fa3fd", flag))
                    .returns(2, Terminal.Result::status)
                    .matches(result -> result.err().contains("takes no value"));
        }
        assertThat(demo().run("grep", "-il=false", "x").err()).contains("takes no value");
        assertThat(demo().run("grep", "-iz", "x").err()).contains("Unknown flag '-z'.");
        assertThat(demo().run("sessions", "62560fa3fd").status()).isZero();
    }

    @Test
    void withNoCommandItSaysWhatItFoundAndMakesNoStore() {
        assertThat(demo().run().out())
                .contains("Claude Code  4 files\n", "precedent search WORDS --home ", "The first query copies");
        assertThat(demo().store()).doesNotExist();
        demo().run("sync");
        assertThat(demo().run().out())
                .contains("Codex        3 files, 2 sessions archived")
                .doesNotContain("The first query");
        assertThat(Terminal.bare(Map.of("HOME", folder.toString()), ALL_TERMINALS, "", List.of())
                        .out())
                .contains("no agent's history", "precedent sync PATH");
        assertThat(demo().run("--json").status()).isEqualTo(2);
    }

    @Test
    void theHelpLeadsWithFiveCommands() {
        assertThat(demo().run("--help")
                        .out()
                        .lines()
                        .dropWhile(line -> !line.equals("Commands:"))
                        .skip(1)
                        .takeWhile(line -> !line.isEmpty())
                        .map(line -> line.strip().split(" ", 2)[0]))
                .containsExactly("search", "read", "trail", "blame", "setup");
    }

    @Test
    void aConfiguredRootThatDoesNotExistIsNamed() throws IOException {
        String configuration = Files.writeString(folder.resolve("config"), "root = /mnt/typo\n")
                .toString();
        assertThat(demo().run("sync", "--config", configuration).err()).contains("root /mnt/typo does not exist");
        assertThat(demo().run("doctor", "--config", configuration, "--json").out())
                .contains("root_missing");
    }
}
