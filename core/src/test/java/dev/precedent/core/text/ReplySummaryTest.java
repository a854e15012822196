package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReplySummaryTest {
    @Test
    void passesOverFillerAndJoinsAList() {
        assertThat(ReplySummary.of(
                        "All tests pass. Here's a summary:\n\n## Changes\n\n1. Capped `retry`\n2. Added a test\n\nTell me if you want more.",
                        80))
                .isEqualTo("Capped `retry`; Added a test");
    }

    @Test
    void keepsFillerWhenThereIsNothingElse() {
        assertThat(ReplySummary.of("Done.", 80)).isEqualTo("Done.");
    }

    @Test
    void endsAtASentence() {
        assertThat(ReplySummary.of("The cap is now 30 s. It was unbounded before, which hid outages.", 40))
                .isEqualTo("The cap is now 30 s.");
    }
}
