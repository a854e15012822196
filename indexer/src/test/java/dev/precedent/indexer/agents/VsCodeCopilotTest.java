package dev.precedent.indexer.agents;

import static dev.precedent.indexer.agents.Conversations.editsOf;
import static dev.precedent.indexer.agents.Conversations.said;
import static dev.precedent.indexer.agents.Conversations.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VsCodeCopilotTest {
    private static final String LOGGED = "d0000000-0000-4000-8000-000000000001";
    private static final String SAVED = "d0000000-0000-4000-8000-000000000002";
    private static final List<String> SHIPPING = List.of(
            "user: Fix the shipping test.",
            "assistant: Running it first.",
            "tool_call error: npm test",
            "tool_result error: 1 failing\nexpected 50",
            "tool_call ok: /work/shop/ship.js\nnewString: FREE_FROM = 50\noldString: FREE_FROM = 500",
            "tool_result ok: Edited.",
            "tool_call ok: npm test",
            "tool_result ok: all passing",
            "tool_call ok: /work/shop/CHANGES\nnew_text: Free shipping from 50.",
            "assistant: The threshold was wrong.");

    @AutoClose
    private final TestHome fixture = Fixtures.of("vscode-copilot");

    private final Path chats = fixture.home.resolve(".config/Code/User/workspaceStorage/b1/chatSessions");
    private final Path log = chats.resolve(LOGGED + ".jsonl");

    @Test
    void modelsCallsAreCompletedFromWhatWasDisplayed() {
        assertThat(said(fixture, LOGGED)).isEqualTo(SHIPPING);
        assertThat(editsOf(fixture, "ship.js")).hasSize(1);
        assertThat(fixture.detail(LOGGED).tokens().total()).isEqualTo(730);
        assertThat(fixture.detail(LOGGED).models()).containsExactly("gpt-5-mini");
        assertThat(summary(fixture, LOGGED))
                .extracting(SessionSummary::title, SessionSummary::project)
                .containsExactly("Shipping test", "/work/shop");
    }

    @Test
    void logThatIsReadWhileItGrowsGivesTheSameEntries() throws IOException {
        List<String> lines = Files.readAllLines(log);
        Files.delete(log);
        for (String line : lines) {
            fixture.append(log, line, "\n");
            fixture.sync();
        }

        assertThat(said(fixture, LOGGED)).isEqualTo(SHIPPING);
    }

    @Test
    void referencesAreJoinedAndARestoredCheckpointUndoes() {
        assertThat(said(fixture, SAVED))
                .containsExactly(
                        "user: Where is tax computed?",
                        "assistant: In `tax.js`, near the top.",
                        "user undone: Delete that module.",
                        "assistant undone: It is deleted.");
    }

    @Test
    void logTakesOverFromTheSavedObject() throws IOException {
        List<String> before = said(fixture, SAVED);
        String saved = Files.readString(chats.resolve(SAVED + ".json")).replace("\n", "");
        fixture.write(chats.resolve(SAVED + ".jsonl"), "{\"kind\":0,\"v\":" + saved + "}\n", """
                {"kind":2,"k":["requests"],"i":1,"v":[{"requestId":"r","message":{"text":"Cache it."}}]}
                """);

        assertThat(said(fixture, SAVED))
                .hasSize(before.size() + 1)
                .containsAll(before)
                .endsWith("user: Cache it.");
    }

    @Test
    void copyInAnotherWorkspaceAddsNoDoubles() throws IOException {
        fixture.sync();
        fixture.write(
                chats.resolve("../../b2/chatSessions").normalize().resolve(log.getFileName()), Files.readString(log));

        assertThat(said(fixture, LOGGED)).isEqualTo(SHIPPING);
    }

    @Test
    void exportedChatIsReadAndDraftsAreNot() {
        assertThat(fixture.only("debouncing").session().agent()).isEqualTo("vscode-copilot");
        assertThat(fixture.hits("unsent")).isEmpty();
    }
}
