package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QwenTest {

    @AutoClose
    private final TestHome fixture = Fixtures.of("qwen");

    @Test
    void chatLeavesOutAttachmentsTelemetryAndNotifications() {
        SessionSummary session = fixture.only("fine_cap").session();
        assertThat(Conversations.firstLines(fixture, session.key().toString()))
                .startsWith(
                        "user: Fines are too high, see @fines.py",
                        "thinking: There is no cap.",
                        "tool_call error: make fines",
                        "tool_result error: Output: 2 huge fines",
                        "tool_call ok: /home/dev/library/fines.py",
                        "tool_result ok: Updated fines.py",
                        "tool_call ok: https://example.org/fines",
                        "tool_result ok: Most libraries cap fines.",
                        "assistant: Fines are capped.",
                        "user undone: Waive them all.",
                        "assistant undone: That needs the board.",
                        "summary: Fines have a cap.");
        assertThat(session.title()).isEqualTo("Capped fines");
        assertThat(fixture.only("\"Most libraries\"").tool()).isEqualTo("web_fetch");
        assertThat(fixture.only("Twelve").session().parent()).isEqualTo(session.key());
    }

    @Test
    void thoughtsThatTheOutputIncludesAreCountedOnce() {
        assertThat(fixture.detail(fixture.only("Twelve").session().key().toString())
                        .tokens())
                .isEqualTo(new Tokens(100, 20, 400, 0, 5));
    }

    @Test
    void ledgerIsNoChat() {
        assertThat(fixture.hits("in_flight")).isEmpty();
    }

    @Test
    void oldChatIsRead() {
        assertThat(Conversations.firstLines(fixture, "5e0a0002-0000-4000-8000-000000000002"))
                .containsExactly("user: How long is a loan?", "assistant: Three weeks.");
    }

    @Test
    void followsTheRuntimeFolderOfTheSettings() throws IOException {
        Path runtime = Files.createDirectory(fixture.home.resolve("runtime"));
        Files.move(fixture.home.resolve(".qwen/projects"), runtime.resolve("projects"));
        fixture.write(
                fixture.home.resolve(".qwen/settings.json"), "{\"advanced\": {\"runtimeOutputDir\": \"~/runtime\"}}");
        assertThat(fixture.only("fine_cap").file()).startsWith(runtime.toString());
    }
}
