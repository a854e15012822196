package dev.precedent.cli.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdleTaskTest {
    private Instant now = Instant.EPOCH;
    private int runs;
    private final IdleTask task = new IdleTask(Duration.ofSeconds(10), () -> now, () -> runs++);

    @Test
    void itRunsOnceAfterActivityHasStopped() {
        assertThat(List.of(
                        poll(0, "a"),
                        poll(9, "b"),
                        poll(9, "b"),
                        poll(2, "b"),
                        poll(99, "b"),
                        poll(1, "c"),
                        poll(11, "c")))
                .containsExactly(0, 0, 0, 1, 1, 1, 2);
    }

    private int poll(int secondsLater, String state) {
        now = now.plusSeconds(secondsLater);
        task.poll(state);
        return runs;
    }
}
