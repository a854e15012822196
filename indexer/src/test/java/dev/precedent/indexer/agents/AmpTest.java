package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AmpTest {
    private static final String SESSION = "T-a0000000-0000-4000-8000-000000000001";

    @AutoClose
    private final TestHome fixture = Fixtures.of("amp");

    private final Path file = fixture.home.resolve(".local/share/amp/threads/" + SESSION + ".json");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax",
                        "tool_call error: pytest tests/tax",
                        "tool_call ok: grep exit README.md",
                        "tool_call error: git push",
                        "tool_result error: exitCode: 1",
                        "tool_result ok: exitCode: 0",
                        "tool_result error: The user refused this call.",
                        "tool_call ok: /work/shop/src/tax.py",
                        "tool_result ok: lineRange: 2",
                        "assistant: The tax is rounded to cents.",
                        "tool_call ok: git status",
                        "tool_result ok: exitCode: 0",
                        "user: Now the discounts",
                        "assistant: Looking at them.");
        assertThat(fixture.search("tax").coverage())
                .extracting(Coverage::complete, Coverage::unparsed)
                .containsExactly(true, 0L);
    }

    @Test
    void describesTheSession() {
        SessionDetail detail = fixture.detail(SESSION);
        assertThat(detail.item().summary())
                .extracting(SessionSummary::title, SessionSummary::project)
                .containsExactly("Rounding of tax", "/work/shop");
        assertThat(detail.models()).containsExactly("claude-opus-4-5");
        assertThat(detail.tokens()).isEqualTo(new Tokens(30, 60, 900, 120, 0));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void aStreamedReplyIsReadOnce() throws IOException {
        fixture.sync();
        fixture.write(
                file,
                Files.readString(file)
                        .replace("streaming", "complete")
                        .replace("at them.", "at them now.")
                        .replace("/work/sh\"", "/work/shop/offers.py\""));
        assertThat(Conversations.firstLines(fixture, SESSION))
                .endsWith(
                        "user: Now the discounts",
                        "assistant: Looking at them now.",
                        "tool_call: /work/shop/offers.py");
    }

    @Test
    void anEditedPromptUndoesItsTurn() throws IOException {
        fixture.sync();
        fixture.write(
                file,
                Files.readString(file)
                        .replace("discounts", "vouchers")
                        .replace("1772445660000", "1772445670000")
                        .replace("Looking at them.", "Later."));
        assertThat(fixture.only("discounts").caveats()).containsExactly(Excerpt.Caveat.ABANDONED);
        assertThat(fixture.only("looking").caveats()).containsExactly(Excerpt.Caveat.ABANDONED);
        assertThat(fixture.only("vouchers").caveats()).isEmpty();
        assertThat(fixture.only("\"rounded to cents\"").caveats()).isEmpty();
    }

    @Test
    void readsAnExportedThread() throws IOException {
        Files.move(
                file, Files.createDirectories(fixture.home.resolve("Downloads")).resolve("thread.json"));
        assertThat(fixture.only("discounts").session().id()).isEqualTo(SESSION);
    }
}
