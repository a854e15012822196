package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KimiTest {
    private final TestHome fixture = Fixtures.of("kimi");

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
    void joinsArgumentsThatArriveAfterAnotherResult() {
        assertThat(fixture.hits("", where("edited", "invoice.py")))
                .extracting(Excerpt::text)
                .anyMatch(text -> text.contains("round(total, 2)"));
        assertThat(fixture.only("agree").session())
                .returns("Invoice rounding", SessionSummary::title)
                .returns("/work/shop", SessionSummary::project);
    }

    @Test
    void aRepeatedCallIdKeepsBothOutcomes() {
        assertThat(fixture.read(fixture.only("agree").session().id()))
                .filteredOn(entry -> entry.text().equals("make invoices"))
                .extracting(Excerpt::status)
                .containsExactly(Outcome.ERROR, Outcome.OK);
    }

    @Test
    void readsTheContextOnlyWhereThereIsNoLog() {
        assertThat(fixture.only("warehouses").session().project()).isEqualTo("/work/shop");
        assertThat(fixture.only("stale").session().title()).isEqualTo("Why is the ledger locked?");
        assertThat(calls("ledger")).extracting(Excerpt::status).containsExactly(Outcome.ERROR);
        assertThat(fixture.contents().said())
                .containsOnlyOnce("user: Round the invoice totals", "summary: Unlocking failed.");
    }

    @Test
    void readsKimiCodesTurns() {
        assertThat(fixture.only("vouchers"))
                .returns("/review vouchers", Excerpt::text)
                .extracting(Excerpt::session)
                .returns("kimi-k2.5", SessionSummary::model);
        assertThat(fixture.only("mandatory").caveats()).contains(Excerpt.Caveat.ABANDONED);
        assertThat(fixture.only("twelve").session().parent())
                .isEqualTo(fixture.only("vouchers").session().key());
        assertThat(fixture.contents().said()).containsOnlyOnce("user: Add a coupon field");
    }

    @Test
    void aForkAddsNoTokens() throws IOException {
        Path log = file("main/wire.jsonl");
        fixture.write(Path.of(log.toString().replace("000000000004", "000000000005")), Files.readAllBytes(log));
        assertThat(fixture.precedent().run(Requests.usage("agent")).value().groups())
                .extracting(group -> group.sum().tokens().input())
                .containsExactly(190L);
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
