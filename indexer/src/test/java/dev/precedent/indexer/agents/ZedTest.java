package dev.precedent.indexer.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ZedTest {
    private static final String SESSION = "zed-tax";

    @AutoClose
    private final TestHome fixture = Fixtures.of("zed");

    private final Path database = fixture.home.resolve(".local/share/zed/threads/threads.db");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax in @tax.py",
                        "thinking: The tests come first.",
                        "tool_call error: pytest tests/tax",
                        "tool_result error: Command \"pytest tests/tax\" failed with exit code 1.",
                        "tool_call ok: shop/src/tax.py",
                        "tool_result ok: Edited shop/src/tax.py successfully",
                        "assistant: The tax is rounded to cents.");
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
        assertThat(detail.tokens()).isEqualTo(new Tokens(900, 80, 4000, 0, 0));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void anEditGetsItsDiffAndFullPathWhenItsResultArrives() {
        Fixtures.execute(database, "update threads set data = replace(data, '\"tool_results\"', '\"later\"')");
        fixture.sync();
        Fixtures.execute(database, "update threads set data = replace(data, '\"later\"', '\"tool_results\"')");
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsOnlyOnce("tool_call ok: shop/src/tax.py", "tool_call error: pytest tests/tax")
                .hasSize(7);
        assertThat(fixture.contents().holding("CENT_DIGITS").tool())
                .extracting(ToolUse::edited)
                .isEqualTo(List.of("/work/shop/src/tax.py"));
    }

    @Test
    void anOldThreadThatIsSavedInTheNewShapeIsNotUndone() {
        List<String> old = Conversations.firstLines(fixture, "zed-shipping");
        assertThat(old)
                .containsExactly(
                        "user: Describe the shipping rules",
                        "assistant: Reading them.",
                        "tool_call ok: shop/shipping.md",
                        "tool_result ok: Freight above twenty kilograms");
        Fixtures.execute(database, """
update threads set updated_at = '2026-03-03T09:00:00Z', data = '{"version": "0.3.0", "messages": [
{"User": {"id": "new", "content": [{"Text": "Describe the shipping rules"}]}},
{"Agent": {"content": [{"Text": "Reading them."}, {"ToolUse": {"id": "toolu_z1", "name": "read_file", "input": {"path": "shop/shipping.md"}}}],
"tool_results": {"toolu_z1": {"content": {"Text": "Freight above twenty kilograms"}}}}}]}' where id = 'zed-shipping'
""");
        assertThat(Conversations.firstLines(fixture, "zed-shipping")).isEqualTo(old);
        assertThat(fixture.only("describe").caveats()).isEmpty();
    }

    @Test
    void readsACompressedThreadAndInventsNoTimes() {
        byte[] thread = Zstd.compress(
                "{\"messages\": [{\"User\": {\"content\": [{\"Text\": \"Check the vouchers\"}]}}]}".getBytes(UTF_8));
        Fixtures.execute(
                database,
                "insert into threads (id, updated_at, data_type, data) values ('packed', '2026-03-03T09:00:00Z', 'zstd', x'"
                        + HexFormat.of().formatHex(thread) + "')");
        assertThat(fixture.only("vouchers").time()).isNull();
    }
}
