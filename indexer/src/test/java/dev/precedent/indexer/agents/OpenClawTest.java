package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OpenClawTest {
    private final TestHome fixture = Fixtures.of("openclaw");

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
    void keepsOnlyWhatWasTypedAsPrompts() {
        fixture.sync();
        assertThat(fixture.contents().said())
                .filteredOn(said -> said.startsWith("user: "))
                .map(said -> said.substring("user: ".length()))
                .containsExactlyInAnyOrder(
                        "Renew the certificate",
                        "Water the basil",
                        "Check the backups",
                        "Delete the oldest",
                        "Keep them all",
                        "List the disks",
                        "Book the ferry",
                        "Order more envelopes",
                        "Find the warranty");
    }

    @Test
    void readsOutcomesAndTheRealModel() {
        assertThat(fixture.only("busy"))
                .returns(Outcome.ERROR, Excerpt::status)
                .extracting(Excerpt::session)
                .returns("claude-sonnet-4-5", SessionSummary::model);
        assertThat(calls("certs.conf")).extracting(Excerpt::status).containsExactly(Outcome.OK);
        assertThat(fixture.hits("", where("edited", "certs.conf"))).isNotEmpty();
    }

    @Test
    void readsCompressedRowsTitlesAndParents() {
        SessionSummary session = fixture.only("nightly").session();
        assertThat(session.title()).isEqualTo("Backups");
        assertThat(fixture.only("disks").session().parent()).isEqualTo(session.key());
        assertThat(fixture.only("oldest").caveats()).contains(Excerpt.Caveat.ABANDONED);
        assertThat(fixture.only("nightly").caveats()).isEmpty();
    }

    @Test
    void anImportedSessionGoesOnInTheDatabase() throws IOException {
        String id = fixture.only("busy").session().id();
        List<String> lines = new ArrayList<>(Files.readAllLines(file(id + ".jsonl")));
        lines.add("""
 {"type":"message","id":"e8","parentId":"e7","timestamp":"2026-03-01T12:00:00Z","message":{"role":"user","content":"Thanks"}}""");
        for (int seq = 0; seq < lines.size(); seq++) {
            Fixtures.execute(
                    file(".sqlite"),
                    "insert into transcript_events values ('%s', %d, '%s', null)".formatted(id, seq, lines.get(seq)));
        }
        assertThat(fixture.read(id)).extracting(Excerpt::text).containsOnlyOnce("Renew the certificate", "Thanks");
    }

    @Test
    void unknownTablesAreReported() {
        Fixtures.execute(file(".sqlite"), "create table turns (body text); insert into turns values ('hello')");
        fixture.sync();
        assertThat(fixture.precedent().doctor().findings())
                .singleElement()
                .asString()
                .contains("turns");
        Fixtures.execute(file(".sqlite"), "drop table transcript_events");
        assertThat(fixture.precedent().sync().coverage().complete()).isFalse();
    }

    private List<Excerpt> calls(String words) {
        return fixture.hits(words).stream()
                .filter(hit -> hit.role() == Role.TOOL_CALL)
                .toList();
    }

    private Path file(String ending) {
        return TestHome.files(fixture.home).stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst()
                .orElseThrow();
    }
}
