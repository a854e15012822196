package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An invented history in which every question has rivals: mentions in passing, files that were read, and repetitions. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RankingRegressionTest {
    private static final String HANDBOOK =
            """
        # Handbook
        Thumbnails, uploads and the queue are described below. Run the migration before a deploy.
        """ + "See the runbook for the database, the certificate, the timezone and every other error.\n".repeat(60);

    @AutoClose
    private final TestHome fixture = new TestHome();

    @BeforeAll
    void writeTheHistory() {
        session(
                1,
                user("Thumbnails slow down uploads. Should we make them in the request or in a queue?"),
                assistant("Let me look at the upload handler."),
                assistant(
                        "In a queue, because a large photo takes four seconds to resize and the proxy gives up after three."),
                user("Good. Never keep the originals on the web servers, they fill the disk."),
                assistant("Understood: they go straight to the bucket."));
        session(
                2,
                user("Bring the staging database up to date."),
                assistant("I'll apply the pending migrations."),
                call("a", "Bash", "command", "dbmate --url $STAGING_URL up --strict"),
                result(
                        "a",
                        "Applying 0042_add_owner\n" + "notice: index rebuilt\n".repeat(200)
                                + "ERROR: column owner_id contains null values",
                        true),
                assistant(
                        "The migration failed since old albums have no owner. I fixed it by backfilling owner_id first."));
        session(
                3,
                user("The nightly report is a day off for customers in Auckland."),
                call("b", "Read", "file_path", "/work/shop/report.py"),
                result("b", "def report(day):\n" + "    total += row.amount  # nightly report\n".repeat(80), false),
                assistant("The cause is that the day was cut at midnight UTC. It now uses the customer's timezone."));
        session(
                4,
                user("Renew the certificate for the image host."),
                call("c", "Bash", "command", "certbot renew --cert-name img.example.test"),
                result("c", "Challenge failed: connection refused on port 80", true),
                call("d", "Bash", "command", "ufw allow 80/tcp"),
                result("d", "Rule added", false),
                assistant("The firewall was closed. The certificate is renewed."));
        session(
                5,
                user("Compare a library for the search box with writing our own."),
                assistant(
                        "We rejected Elasticsearch: one more server to run for ten thousand albums. Postgres full-text search is enough."));
        for (int other = 10; other < 22; other++) {
            session(
                    other,
                    user("Read the handbook and fix ticket " + other + "."),
                    call("h", "Read", "file_path", "/work/shop/HANDBOOK.md"),
                    result("h", HANDBOOK, false),
                    assistant("Let me check the queue and the staging database for ticket " + other + "."),
                    assistant("Ticket " + other + " is fixed. Uploads, search and the nightly report are untouched."));
        }
    }

    private void session(int number, String... lines) {
        fixture.write(fixture.claude(number), lines);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        thumbnails queue reason                               | 1 | 3
        Why do we resize photos in a queue?                   | 1 | 3
        What did I say about keeping the originals?           | 1 | 4
        originals web servers storage                         | 1 | 4
        Which command did we run to migrate staging?          | 2 | 3
        dbmate staging                                        | 2 | 3
        What error did the staging migration give?            | 2 | 4
        migration failed owner fix                            | 2 | 5
        nightly report wrong day timezone                     | 3 | 4
        Why was the report off by a day in Auckland?          | 3 | 4
        certificate renewal error                             | 4 | 3
        What was the command that opened the firewall?        | 4 | 4
        elasticsearch postgres decision                       | 5 | 2
        Why didn't we use Elasticsearch for the search box?   | 5 | 2
        """)
    void theRightSessionIsFirstAndTheRightRecordAmongTheFirstThree(String query, int session, long line) {
        List<Excerpt> hits = fixture.hits(query);
        assertThat(hits.getFirst().session().id()).isEqualTo(id(session));
        assertThat(hits.stream().limit(3))
                .extracting(hit -> hit.session().id(), hit -> hit.ref().line())
                .contains(tuple(id(session), line));
    }
}
