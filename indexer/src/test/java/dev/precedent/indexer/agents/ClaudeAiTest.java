package dev.precedent.indexer.agents;

import static dev.precedent.indexer.agents.Conversations.said;
import static dev.precedent.indexer.agents.Conversations.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaudeAiTest {
    private static final String SOURDOUGH = "f0000000-0000-4000-8000-000000000001";
    private static final String RAINFALL = "f0000000-0000-4000-8000-000000000002";

    @AutoClose
    private final TestHome fixture = Fixtures.of("claude-ai");

    private final Path export = fixture.home.resolve("Downloads/claude/conversations.json");

    @Test
    void promptComesBeforeAReplyOfTheSameTime() {
        assertThat(said(fixture, SOURDOUGH))
                .containsExactly(
                        "user: Why is my loaf flat?",
                        "thinking: Cold slows yeast.",
                        "assistant: Keep the starter warmer.");
        assertThat(summary(fixture, SOURDOUGH).title()).isEqualTo("Sourdough");
    }

    @Test
    void blocksReplaceTheTextAndCallsArePairedWithoutIds() {
        assertThat(said(fixture, RAINFALL))
                .containsExactly(
                        "user undone: Sum the snowfall.",
                        "user: Sum the rainfall.",
                        "tool_result: rain.csv\nmarch,61",
                        "thinking: One row only.",
                        "tool_call error: datamash sum 2",
                        "tool_result error: datamash: not found",
                        "tool_call ok: /home/claude/sum.py\nfile_text: print(61)",
                        "tool_result ok: File created",
                        "assistant: It comes to 61 mm.");
    }

    @Test
    void missingParentUndoesNothing() throws IOException {
        fixture.write(
                export,
                Files.readString(export)
                        .replace("\"parent_message_uuid\": \"m2\"", "\"parent_message_uuid\": \"lost\""));

        assertThat(said(fixture, RAINFALL)).contains("user: Sum the rainfall.");
    }

    @Test
    void newerExportAddsOnlyWhatIsNew() throws IOException {
        fixture.sync();
        int before = fixture.contents().entries().size();
        fixture.write(
                fixture.home.resolve("Downloads/newer/conversations.json"),
                Files.readString(export).replaceFirst("\"chat_messages\": \\[", """
                $0{"uuid": "m3", "sender": "human", "created_at": "2026-03-02T09:00:00Z", "text": "It rose."},"""));

        assertThat(said(fixture, SOURDOUGH)).endsWith("assistant: Keep the starter warmer.", "user: It rose.");
        assertThat(fixture.contents().entries()).hasSize(before + 1);
    }
}
