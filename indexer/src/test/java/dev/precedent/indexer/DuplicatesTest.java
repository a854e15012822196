package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Outcome;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Text that is repeated is one hit. */
class DuplicatesTest {
    private static final String PLAN = """
        Move the invoice export to a background job. The request only queues it and returns a ticket.
        The worker writes the file to the bucket, and mails a link that expires after one day.
        Keep the old endpoint for a month, so that scripts have time to follow.""";

    @AutoClose
    private final TestHome fixture = new TestHome();

    @Test
    void duplicatesCollapseIntoTheOriginal() {
        fixture.write(fixture.claude(1), assistant(PLAN));
        fixture.write(fixture.claude(2), call("w", "Write", "content", PLAN));
        fixture.write(fixture.claude(3), result("r", "1\t" + PLAN.replace("\n", "\n2\t"), false));
        fixture.write(fixture.claude(4), user(PLAN));
        assertThat(fixture.search("invoice export background").value().hits())
                .singleElement()
                .returns(id(1), hit -> hit.excerpt().session().id())
                .returns(3, Hit::copyCount);
    }

    @Test
    void exactSearchesAndListingsShowEachRepetition() {
        fixture.write(fixture.claude(1), assistant(PLAN));
        fixture.write(fixture.claude(2), user(PLAN));
        Requests.Draft<SearchResult> request = Requests.search("invoice export");
        for (Requests.Draft<SearchResult> exact : List.of(
                request.on("all_words"),
                request.with("order", "oldest"),
                Requests.search("\"invoice export\""),
                Requests.search(""))) {
            assertThat(fixture.precedent().run(exact).value().hits())
                    .as("%s", exact)
                    .hasSize(2);
        }
    }

    @Test
    void aTextThatWasChangedWhereItMatchesIsAnotherHit() {
        fixture.write(fixture.claude(1), assistant(PLAN));
        fixture.write(fixture.claude(2), assistant(PLAN.replace("one day", "nine days")));
        assertThat(fixture.hits("link expires")).hasSize(2);
        assertThat(fixture.hits("old endpoint")).hasSize(1);
    }

    @Test
    void aFailedCommandIsNotCollapsedWithItsSuccess() {
        fixture.write(
                fixture.claude(1),
                call("a", "Bash", "command", "make release"),
                result("a", "no", true),
                call("b", "Bash", "command", "make release"),
                result("b", "yes", false));
        assertThat(fixture.hits("make release"))
                .extracting(Excerpt::status)
                .containsExactlyInAnyOrder(Outcome.ERROR, Outcome.OK);
    }

    @Test
    void aRequestComesBeforeTheScriptsThatQuoteItAndTakeNotes() {
        String request = "Store every invoice as a PDF, and tell me how much room that takes.";
        fixture.write(fixture.claude(1), user(request), assistant("Two gigabytes a year."));
        for (int observer = 2; observer < 32; observer++) {
            fixture.write(
                    fixture.claude(observer),
                    with(
                            user("Take note " + observer + ". <request>" + request + "</request>"),
                            "entrypoint",
                            "sdk-cli"),
                    assistant("Note " + observer + ": invoice PDF, each invoice a PDF"));
        }
        assertThat(fixture.search("invoice pdf").value().hits().getFirst())
                .returns(request, hit -> hit.excerpt().text())
                .returns(30, Hit::copyCount);
    }

    @Test
    void aValueThatChangedJustAfterTheMatchIsAnotherHit() {
        fixture.write(fixture.claude(1), assistant(PLAN + " We looked at the gateway timeout. It is now 30 seconds."));
        fixture.write(fixture.claude(2), assistant(PLAN + " We looked at the gateway timeout. It is now 120 seconds."));
        assertThat(fixture.hits("gateway timeout")).hasSize(2);
    }

    @Test
    void anErrorThatRecursIsCitedWhereTheQueryPointsTo() {
        fixture.write(fixture.claude(1), user("Start the cache"), result("a", "Error: connection refused", true));
        fixture.write(
                fixture.claude(2), user("Run the postgres migration"), result("b", "Error: connection refused", true));
        assertThat(fixture.hits("postgres migration connection refused", where("failed", true)))
                .extracting(hit -> hit.session().id())
                .containsExactly(id(2));
    }

    @Test
    void thousandsOfRepetitionsHideNoOtherHit() {
        fixture.write(
                fixture.claude(1),
                IntStream.range(0, 2500).mapToObj(i -> assistant("kiwi kiwi")).toArray(String[]::new));
        fixture.write(fixture.claude(2), assistant("A longer remark that names the kiwi only once."));
        assertThat(fixture.precedent().run(Requests.search("kiwi")).value().hits())
                .extracting(Hit::copyCount)
                .containsExactly(2499, 0);
    }
}
