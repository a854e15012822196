package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DigestFailuresTest {
    private Terminal terminal;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        git add -A && git commit -m one && git push origin mian | git push origin main        | true
        git -C app commit -m one                                | git commit -m two           | true
        ruff check app/main.py                                  | uv run ruff check src       | true
        pytest tests/a.py                                       | python -m pytest            | true
        python3 -c 'import yaml'                                | python3 -c 'import json'    | true
        gh pr create --title one                                | gh pr create --title two    | true
        gh pr create --title one                                | gh pr checks                | false
        npm run build && npm publish                            | npm run build               | false
        npm run build                                           | npm run lint                | false
        make deploy                                             | make build                  | false
        python3 load.py                                         | python3 clean.py            | false
        """)
    void aFailureIsFixedByACorrectedRetryAndByNothingElse(String failed, String later, boolean fixed) {
        scene(AuditFixtures.Agent.CLAUDE).shell(failed, 1, "error: broken").shell(later, 0, "fine");
        assertThat(digest().get("failures").items())
                .extracting(failure -> failure.get("fixed").isTrue())
                .containsExactly(fixed);
    }

    @Test
    void callsThatWereRefusedOrOnlyLookedAreNotListed() {
        scene(AuditFixtures.Agent.CLAUDE)
                .call(
                        "Bash",
                        "{\"command\":\"npm test\"}",
                        "The user doesn't want to proceed with this tool use.",
                        true)
                .call("Bash", "{\"command\":\"make clean\"}", "This command requires approval", true)
                .call("Bash", "{\"command\":\"make watch\"}", "[Request interrupted by user for tool use]", true)
                .shell("git grep ledger", 1, "")
                .shell("make docs | grep warning", 1, "")
                .shell("command -v yq", 1, "");
        assertThat(digest().get("failures").items()).isEmpty();
        assertThat(terminal.run("digest", "00000001").out())
                .contains("Bash refused  make clean", "Bash interrupted  make watch");
    }

    @ParameterizedTest
    @EnumSource
    void theCountsAreThoseOfSessions(AuditFixtures.Agent agent) {
        scene(agent)
                .shell("make", 2, "error: one")
                .shell("make", 2, "error: two")
                .shell("grep x y", 1, "")
                .edit("/repo/a", "a", "b")
                .edit("/repo/a", "b", "c")
                .call("write_stdin", "{\"session_id\":7}", "", false);
        Json totals = digest().get("totals");
        String counts = "2 edits, " + totals.number("commands") + " commands, 3 failures";
        assertThat(terminal.run("sessions", "00000001").out()).contains(counts);
        assertThat(terminal.run("digest", "00000001").out()).contains(counts, "failures (1 open):");
        assertThat(totals.number("failures")).isEqualTo(3);
    }

    private Json digest() {
        return terminal.run("digest", "00000001", "--json").json().get("digest");
    }

    private AuditFixtures scene(AuditFixtures.Agent agent) {
        return new AuditFixtures(terminal.home(), agent, 1).user("Get the build to work");
    }
}
