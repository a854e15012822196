package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RooTest {

    private static final String TASK = "01970000-0000-7000-8000-000000000001";

    @AutoClose
    private final TestHome fixture = Fixtures.of("roo");

    private final Path user = fixture.home.resolve(".config/Code/User");
    private final Path tasks = user.resolve("globalStorage/rooveterinaryinc.roo-cline/tasks");
    private final Path sent = tasks.resolve(TASK).resolve("api_conversation_history.json");

    @Test
    void resultsFindTheirCallsThoughOneCallWasNeverDisplayed() {
        assertThat(Conversations.firstLines(fixture, TASK))
                .containsExactly(
                        "user: The timetable skips Sundays.",
                        "thinking: The week may stop at six.",
                        "tool_call error: make timetable",
                        "tool_result error: gone.py is unreadable",
                        "tool_result error: Command executed in '/home/dev/ferry'. Exit code: 1",
                        "tool_call ok: week.py",
                        "tool_call ok: print.py",
                        "tool_result ok: Changed both files.",
                        "assistant: Sundays are listed.",
                        "user: Add holidays next.",
                        "summary: The week has seven days.");
        assertThat(fixture.only("unreadable").tool()).isEqualTo("read_file");
        assertThat(fixture.detail(TASK).tokens()).isEqualTo(new Tokens(400, 80, 1600, 0, 0));
        assertThat(fixture.detail(TASK).models()).containsExactly("gpt-5");
    }

    @Test
    void condensingUndoesNothing() {
        List<String> before = Conversations.firstLines(fixture, TASK);
        fixture.write(
                sent, "[{\"role\":\"assistant\",\"content\":\"Seven days.\",\"isSummary\":true,\"ts\":1778490011000}]");
        assertThat(Conversations.firstLines(fixture, TASK)).isEqualTo(before);
    }

    @Test
    void approvedEditCountsWithoutAnyResult() throws IOException {
        Files.delete(sent);
        assertThat(Conversations.edited(fixture, "week.py")).isTrue();
        assertThat(Conversations.edited(fixture, "print.py")).isTrue();
    }

    @Test
    void followsTheCustomStoragePath() throws IOException {
        Path custom = Files.createDirectory(fixture.root.resolve("custom"));
        Files.move(tasks, custom.resolve("tasks"));
        fixture.write(
                user.resolve("settings.json"),
                "{\r\n// \"roo-cline.customStoragePath\": \"/old\",\r\n\"roo-cline.customStoragePath\": \"" + custom
                        + "\",\r\n}");
        assertThat(fixture.only("holidays").file()).startsWith(custom.toString());
    }
}
