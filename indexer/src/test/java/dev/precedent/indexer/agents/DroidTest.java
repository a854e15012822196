package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DroidTest {
    private static final String SESSION = "d401d000-0000-4000-8000-000000000001";

    @AutoClose
    private final TestHome fixture = Fixtures.of("droid");

    private final Path file = fixture.home.resolve(".factory/sessions/-work-shop/" + SESSION + ".jsonl");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax in @src/tax.py",
                        "thinking: The tests come first.",
                        "tool_call error: pytest tests/tax",
                        "tool_result error: Error: Command failed (exit code: 1)",
                        "tool_call ok: /work/shop/src/tax.py",
                        "tool_call ok: ticket: SHOP-7",
                        "tool_result ok: {\"success\":true}",
                        "tool_result ok: Customers see fractions",
                        "assistant: The tax is rounded to cents.",
                        "summary: Rounding is finished.");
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
        assertThat(detail.models()).containsExactly("claude-sonnet-4-5");
        assertThat(detail.tokens()).isEqualTo(new Tokens(900, 80, 4000, 50, 10));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void aNewTitleAndNewTotalsDoubleNothing() throws IOException {
        fixture.sync();
        Path settings = file.resolveSibling(SESSION + ".settings.json");
        fixture.write(file, Files.readString(file).replace("Rounding of tax", "Cents"));
        fixture.write(settings, Files.readString(settings).replace("900", "12000"));
        fixture.letPass(Duration.ofMinutes(1));
        assertThat(fixture.only("\"rounded to cents\"").caveats()).isEmpty();
        assertThat(fixture.detail(SESSION).item().summary().title()).isEqualTo("Cents");
        assertThat(fixture.detail(SESSION).tokens().input()).isEqualTo(12000);
    }

    @Test
    void aCalledSessionIsASubagent() {
        assertThat(fixture.only("invoice").session().kind()).isEqualTo(SessionKind.SUBAGENT);
        assertThat(fixture.only("callers").role()).isEqualTo(Role.TOOL_CALL);
    }

    @Test
    void knowsAnMcpToolByItsName() {
        assertThat(fixture.hits("ticket", Requests.where("tool", "mcp")))
                .extracting(Excerpt::tool)
                .containsExactly("tracker___get_ticket");
    }
}
