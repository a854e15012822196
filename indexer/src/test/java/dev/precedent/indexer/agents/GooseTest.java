package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GooseTest {
    private static final String SESSION = "20260302_1";

    @AutoClose
    private final TestHome fixture = Fixtures.of("goose");

    private final Path database = fixture.home.resolve(".local/share/goose/sessions/sessions.db");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax",
                        "tool_call error: pytest tests/tax",
                        "tool_result error: 1 failed",
                        "tool_call ok: /work/shop/src/tax.py",
                        "tool_result ok: Edited",
                        "assistant: The tax is rounded to cents.",
                        "user: Now the discounts");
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
        assertThat(detail.models()).containsExactly("gpt-5");
        assertThat(detail.tokens()).isEqualTo(new Tokens(1000, 100, 2000, 0, 0));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void aCompactionAddsOnlyItsSummary() {
        List<String> expected = new ArrayList<>(Conversations.firstLines(fixture, SESSION));
        Fixtures.execute(database, """
update messages set id = id + 100, metadata_json = json_object('userVisible', json(iif(id = 10, 'false', 'true')), 'agentVisible', json('false')) where session_id = '20260302_1';
insert into messages values (111, '20260302_1', 'user', '[{"type":"text","text":"Rounding is finished."}]', 1772445700, '{"userVisible":false}');
insert into messages values (112, '20260302_1', 'assistant', '[{"type":"text","text":"That was a summary."}]', 1772445700, '{"userVisible":false}');
insert into messages values (113, '20260302_1', 'user', '[{"type":"text","text":"Now the discounts"}]', 1772445700, '{"userVisible":true}');
""");
        expected.add("summary: Rounding is finished.");
        assertThat(Conversations.firstLines(fixture, SESSION)).isEqualTo(expected);
        assertThat(fixture.only("discounts").caveats()).isEmpty();
    }

    @Test
    void anImportedFileCountsOnceAndMayBeContinued() {
        fixture.sync();
        Fixtures.execute(database, """
insert into messages values (20, '20250901_090000', 'user', '[{"type":"text","text":"And abroad?"}]', 1772445700, null);
""");
        assertThat(Conversations.firstLines(fixture, "20250901_090000"))
                .containsExactly(
                        "user: Describe the shipping rules",
                        "tool_call ok: /work/shop/docs/shipping.md",
                        "tool_result ok: Wrote shipping.md",
                        "user: And abroad?");
        assertThat(fixture.only("abroad").caveats()).isEmpty();
        assertThat(fixture.detail("20250901_090000").tokens().input()).isEqualTo(500);
    }

    @Test
    void aChangeOfFolderDoublesNothing() {
        fixture.sync();
        Fixtures.execute(database, "update sessions set working_dir = '/work/other' where id = '20260302_1'");
        assertThat(fixture.only("discounts").caveats()).isEmpty();
        assertThat(fixture.detail(SESSION).tokens().output()).isEqualTo(100);
    }
}
