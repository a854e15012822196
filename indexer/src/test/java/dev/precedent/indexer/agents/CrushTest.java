package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CrushTest {
    private static final String SESSION = "crush-tax";

    @AutoClose
    private final TestHome fixture = Fixtures.of("crush");

    private final Path database = fixture.home.resolve("projects/shop/.crush/crush.db");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax",
                        "thinking: The tests come first.",
                        "tool_call error: pytest tests/tax",
                        "tool_result error: 1 failed",
                        "tool_call ok: /work/shop/src/tax.py",
                        "tool_result ok: Content replaced",
                        "tool_call ok: pytest tests/tax",
                        "tool_result ok: 1 passed: exit code 3 is handled",
                        "summary: Rounding is finished.",
                        "assistant: The tax is");
        assertThat(fixture.search("tax").coverage())
                .extracting(Coverage::complete, Coverage::unparsed)
                .containsExactly(true, 0L);
    }

    @Test
    void describesTheSession() {
        SessionDetail detail = fixture.detail(SESSION);
        assertThat(detail.item().summary())
                .extracting(SessionSummary::title, SessionSummary::project)
                .containsExactly(
                        "Rounding of tax", fixture.home.resolve("projects/shop").toString());
        assertThat(detail.models()).containsExactly("kimi-k2");
        assertThat(detail.tokens()).isEqualTo(new Tokens(900, 30, 0, 0, 0));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void aStreamedReplyIsReadOnce() {
        fixture.sync();
        Fixtures.execute(
                database,
                "update messages set parts = replace(parts, 'tax is', 'tax is rounded.') where id = 'crush-m10'");
        assertThat(Conversations.firstLines(fixture, SESSION))
                .endsWith("summary: Rounding is finished.", "assistant: The tax is rounded.");
    }

    @Test
    void aSessionWithAParentIsASubagent() {
        assertThat(fixture.only("invoice").session().kind()).isEqualTo(SessionKind.SUBAGENT);
        assertThat(fixture.only("callers").role()).isEqualTo(Role.TOOL_CALL);
    }

    @Test
    void findsADatabaseThroughTheListOfProjects() throws IOException {
        Path data = Files.createDirectories(fixture.root.resolve("elsewhere"));
        Files.move(database, data.resolve("crush.db"));
        fixture.write(
                fixture.home.resolve(".local/share/crush/projects.json"),
                "{\"projects\": [{\"path\": \"/work/shop\", \"data_dir\": \"" + data + "\"}]}");
        assertThat(fixture.hits("invoice")).hasSize(1);
    }
}
