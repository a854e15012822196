package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers on a history that is too large to print stay within their budget, and say how to go on. */
class BudgetTest {
    private static final int SESSIONS = 60;
    private static final int REPLIES = 4;
    private static final Pattern CURSOR = Pattern.compile("--cursor (\\S+)");

    private Terminal terminal;

    @BeforeEach
    void writeTheHistory(@TempDir Path root) throws IOException {
        Path project = Files.createDirectories(root.resolve("home/.claude/projects/-work-shop"));
        for (int session = 0; session < SESSIONS; session++) {
            StringBuilder lines = new StringBuilder(line(session, 0, "user", "Weigh the plums of tree " + session));
            for (int reply = 1; reply <= REPLIES; reply++) {
                lines.append(line(
                        session,
                        reply,
                        "assistant",
                        "plum-%d-%d %s\\nharvest done".formatted(session, reply, "is ripe and heavy ".repeat(8))));
            }
            Files.writeString(project.resolve("%08d-0000-4000-8000-000000000000.jsonl".formatted(session)), lines);
        }
        terminal = new Terminal(root.resolve("home"), root.resolve("store"));
        terminal.run("sync");
    }

    private static String line(int session, int number, String role, String text) {
        return """
            {"uuid":"u%d-%d","timestamp":"2026-03-01T10:%02d:%02dZ","cwd":"/work/shop","type":"%s","message":{"content":[{"type":"text","text":"%s"}]}}
            """.formatted(session, number, session, number, role, text);
    }

    /** What all the pages hold of a pattern. */
    private List<String> acrossPages(String command, String pattern) {
        List<String> found = new ArrayList<>();
        for (String more = ""; more != null; ) {
            String page = terminal.run((command + more).split(" ", -1)).out();
            assertThat(page).hasSizeLessThanOrEqualTo(6000).contains("coverage: complete");
            Pattern.compile(pattern).matcher(page).results().forEach(match -> found.add(match.group()));
            Matcher cursor = CURSOR.matcher(page);
            more = cursor.find() ? " --cursor " + cursor.group(1) : null;
        }
        return found;
    }

    @Test
    void thePagesOfGrepHoldEachMatchOnce() {
        assertThat(acrossPages("grep plum-", "»\\d+-\\d+"))
                .hasSize(SESSIONS * REPLIES)
                .doesNotHaveDuplicates();
        assertThat(acrossPages("grep -m 3 plum-", "»\\d+-\\d+"))
                .hasSize(SESSIONS * 3)
                .doesNotHaveDuplicates();
        assertThat(acrossPages("grep -c plum-", "tree \\d+")).hasSize(SESSIONS).doesNotHaveDuplicates();
    }

    @Test
    void thePagesOfSessionsHoldEachOnce() {
        assertThat(acrossPages("sessions", "tree \\d+")).hasSize(SESSIONS).doesNotHaveDuplicates();
        assertThat(acrossPages("sessions --max-chars 900", "tree \\d+"))
                .hasSize(SESSIONS)
                .doesNotHaveDuplicates();
    }

    @Test
    void aPageRepeatsNothingWhenItsLastSessionIsWrittenTo() throws IOException {
        String sessions =
                terminal.run("sessions", "--limit", "3", "--json").json().text("next");
        String matches =
                terminal.run("grep", "Weigh", "--limit", "3", "--json").json().text("next");
        Files.writeString(
                terminal.home().resolve(".claude/projects/-work-shop/00000057-0000-4000-8000-000000000000.jsonl"),
                line(59, 30, "user", "once more"),
                StandardOpenOption.APPEND);
        assertThat(terminal.run("sessions", "--limit", "1", "--cursor", sessions)
                        .out())
                .contains("tree 56");
        assertThat(terminal.run("grep", "Weigh", "--limit", "1", "--cursor", matches)
                        .out())
                .contains("tree 56");
    }

    @Test
    void aRankedSearchShowsItsBestFewUnlessALimitIsGiven() {
        assertThat(terminal.run("search", "plums").out()).contains("best 4 shown", "--cursor");
        assertThat(terminal.run("search", "plums", "--limit", "10").out()).contains("best 10 shown");
        assertThat(terminal.run("search", "plums", "--json").json().get("hits").items())
                .hasSize(10);
    }

    @Test
    void anExplicitLimitDisablesTheBudget() {
        assertThat(terminal.run("grep", "plum-", "--limit", "0").out())
                .contains("»0-4", "»59-1")
                .doesNotContain("--cursor");
    }

    @Test
    void grepShowsIdenticalLinesOnceOnlyInText() {
        assertThat(terminal.run("grep", "harvest", "--limit", "0").out())
                .startsWith("240 matches in 60 sessions")
                .containsOnlyOnce("«harvest» done")
                .contains("(240 times in 60 sessions)");
        assertThat(terminal.run("grep", "harvest", "--limit", "0", "--json")
                        .json()
                        .get("matches")
                        .items())
                .hasSize(240);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "grep plum --cursor nonsense",
                "grep plum --cursor 0123456789abc.2.7",
                "sessions --cursor 0123456789"
            })
    void aCursorFromElsewhereIsRefused(String command) {
        Terminal.Result result = terminal.run(command.split(" ", -1));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("is not from this");
    }

    @Test
    void aTrailThatLeavesStepsOutSaysHowToSeeThem() {
        assertThat(terminal.run("trail", "plums").out())
                .hasSizeLessThanOrEqualTo(6000)
                .contains("| more: ");
    }
}
