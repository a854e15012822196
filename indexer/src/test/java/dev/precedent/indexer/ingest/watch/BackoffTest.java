package dev.precedent.indexer.ingest.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackoffTest {
    @Test
    void theWaitDoublesUpToFiveMinutesAndEndsWithTheFailure() {
        Backoff backoff = new Backoff();
        Instant now = Instant.EPOCH;
        for (int seconds : List.of(1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300)) {
            assertThat(backoff.recordFailure("file", now)).isEqualTo(seconds == 1);
            assertThat(backoff.waiting(now.plusSeconds(seconds).minusMillis(1))).containsExactly("file");
            assertThat(backoff.waiting(now.plusSeconds(seconds))).isEmpty();
        }
        backoff.retainOnly(subject -> false);
        assertThat(backoff.recordFailure("file", now)).isTrue();
    }
}
