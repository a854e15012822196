package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Outcome;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A query that cannot write takes the same path whether the store is locked or read-only. */
class BusyStoreTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    @Test
    void tailsAreIndexedInMemoryAndAmendWhatIsStored() throws IOException {
        String half = user("finished later");
        String kept = user("kept");
        fixture.write(fixture.claude(1), call("c", "Bash", "command", "make all"), half.substring(0, 30));
        fixture.write(fixture.claude(2), user("dropped"), kept);
        fixture.sync();
        fixture.append(fixture.claude(1), half.substring(30), result("c", "broken", true));
        fixture.write(fixture.claude(2), kept);
        fixture.compress(fixture.write(fixture.codex(3), codexSays("user", "brand new")));
        Files.delete(fixture.codex(3));

        Answer<SearchResult> inMemory;
        try (StoreLock busy = fixture.occupyStore()) {
            List<FileStamp> before =
                    TestHome.files(fixture.store).stream().map(Discovery::stamp).toList();
            inMemory = fixture.search("");
            assertThat(fixture.only("make").status()).isEqualTo(Outcome.ERROR);
            assertThat(TestHome.files(fixture.store).stream().map(Discovery::stamp))
                    .containsExactlyElementsOf(before);
        }
        assertThat(inMemory.coverage().complete()).isTrue();
        assertThat(inMemory.value().hits()).hasSize(6);
        assertThat(fixture.search("")).isEqualTo(inMemory);
    }

    @Test
    void withNowhereToWriteAStoreItStillAnswers() {
        fixture.write(fixture.claude(1), user("homeless"));
        Path blocked = fixture.write(fixture.root.resolve("file"), "").resolve("store");
        Engine precedent = Engine.open(fixture.settings().store(blocked).build());
        assertThat(precedent.run(Requests.search("homeless")).value().hits()).hasSize(1);
        assertThatThrownBy(precedent::sync).hasMessageContaining("--store");
    }

    @Test
    void whatIsNotReadIsAPendingGapWithItsPlace() {
        String first = user("old");
        fixture.write(fixture.claude(1), first);
        fixture.sync();
        fixture.append(fixture.claude(1), user("new"));
        Answer<SearchResult> answer = fixture.withoutSyncing().run(Requests.search("new"));
        assertThat(answer.value().hits()).isEmpty();
        assertThat(answer.coverage().gaps())
                .containsExactly(new Gap(fixture.claude(1).toString(), Gap.Reason.PENDING, first.length(), 2, null));
    }

    @Test
    void withNoTimeLeftTheNewestTranscriptGoesFirst() throws IOException {
        for (int i = 1; i <= 30; i++) {
            Files.setLastModifiedTime(
                    fixture.write(fixture.claude(i), user("session" + i)), FileTime.fromMillis(i * 1000L));
        }
        Coverage coverage = Engine.open(
                        fixture.settings().timeout(Duration.ofNanos(1)).build())
                .run(Requests.search(""))
                .coverage();
        assertThat(coverage.gapCount()).as("the unread files, and the timeout").isBetween(27, 30);
        assertThat(coverage.gaps()).hasSize(Coverage.MAX_GAPS);
        assertThat(fixture.contents().said()).contains("user: session30");
    }
}
