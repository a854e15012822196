package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.agent.adapter.Digests;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Outcome;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KiroTest {
    private final TestHome fixture = Fixtures.of("kiro");

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    @Test
    void everyFileIsUnderstood() {
        assertThat(fixture.precedent().sync().coverage())
                .returns(true, Coverage::complete)
                .returns(0L, Coverage::unparsed);
        assertThat(fixture.precedent().doctor().findings()).isEmpty();
    }

    @Test
    void everyFormatHasFailedCommandsAndEdits() {
        fixture.sync();
        assertThat(List.of("\"out of order\"", "timed", "\"wrong paper\"", "\"no limit\""))
                .allSatisfy(output -> assertThat(fixture.only(output).status()).isEqualTo(Outcome.ERROR));
        assertThat(List.of("receipts.py", "rates.py", "labels.py", "refund.py", "NOTES.md"))
                .allSatisfy(path ->
                        assertThat(fixture.hits("", where("edited", path))).isNotEmpty());
        assertThatThrownBy(() -> fixture.hits("", where("edited", "unwanted.py")))
                .hasMessageContaining("No edited file");
    }

    @Test
    void everyFormatHasItsProject() {
        assertThat(List.of("date", "once", "size", "kilos", "hundred", "parts", "euro"))
                .map(word -> fixture.only(word).session().project())
                .containsOnly("/work/shop");
    }

    @Test
    void aSessionFolderHasSubagentsAndReverts() {
        assertThat(fixture.only("once").session())
                .returns("Tax cache", SessionSummary::title)
                .returns("claude-opus-4.6", SessionSummary::model)
                .returns(fixture.only("checkout").session().parent(), SessionSummary::key)
                .returns(fixture.only("customs").session().key(), SessionSummary::key);
        assertThat(fixture.only("hourly").caveats()).contains(Excerpt.Caveat.ABANDONED);
    }

    @Test
    void theEditorsRepliesComeFromItsExecutionLogs() {
        SessionSummary session = fixture.only("hundred").session();
        assertThat(fixture.read(session.id()))
                .filteredOn(entry -> entry.role().isConversation())
                .extracting(Excerpt::text)
                .containsExactly("Limit the refunds", "Refunds stop at five hundred.", "Note it down", "It is noted.");
        assertThat(fixture.contents().said())
                .contains("tool_call: refund.py\nnewStr: LIMIT = 500\noldStr: LIMIT = None");
        assertThat(fixture.only("parts").session().parent()).isEqualTo(session.key());
        assertThat(fixture.only("euro").session().title()).isEqualTo("Explain the loyalty points");
    }

    @Test
    void aChangedLogIsReadAgainAndADeletedOneUndoesNothing() throws IOException {
        fixture.sync();
        fixture.write(firstLog(), Files.readString(firstLog()).replace("five hundred", "a thousand"));
        fixture.append(file("f62de366d0006e17ea00a01f6624aabf"), "\n");
        assertThat(fixture.only("thousand").caveats()).isEmpty();
        Files.delete(firstLog());
        assertThat(fixture.only("thousand").caveats()).isEmpty();
        assertThat(fixture.contents().said()).containsOnlyOnce("user: Limit the refunds");
    }

    @Test
    void logsWhoseSessionIsGoneAreOneSession() throws IOException {
        Files.delete(file("000000000006.json"));
        assertThat(fixture.read(fixture.only("hundred").session().id()))
                .extracting(Excerpt::text)
                .containsSubsequence("Refunds stop at five hundred.", "Note it down", "Draft the design");
    }

    private Path file(String ending) {
        return TestHome.files(fixture.home).stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }

    private Path firstLog() {
        return file(Digests.hex("SHA-256", "turn-0").substring(0, 32));
    }
}
