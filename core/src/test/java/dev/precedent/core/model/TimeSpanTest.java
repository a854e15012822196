package dev.precedent.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeSpanTest {
    private final Clock clock = Clock.fixed(Instant.parse("2026-06-10T20:00:00Z"), ZoneId.of("Asia/Ho_Chi_Minh"));

    @ParameterizedTest
    @CsvSource({
        "2026-06-01,2026-05-31T17:00:00Z,2026-06-01T17:00:00Z",
        "today,2026-06-10T17:00:00Z,2026-06-11T17:00:00Z",
        "yesterday,2026-06-09T17:00:00Z,2026-06-10T17:00:00Z",
        "2026-06-01T10:00,2026-06-01T03:00:00Z,2026-06-01T03:00:00.001Z",
        "2026-06-01T10:00:00+02:00,2026-06-01T08:00:00Z,2026-06-01T08:00:00.001Z",
        "Monday,2026-06-07T17:00:00Z,2026-06-08T17:00:00Z",
        "thu,2026-06-10T17:00:00Z,2026-06-11T17:00:00Z",
        "last thursday,2026-06-03T17:00:00Z,2026-06-04T17:00:00Z",
        "last week,2026-05-31T17:00:00Z,2026-06-07T17:00:00Z",
        "this-month,2026-05-31T17:00:00Z,2026-06-30T17:00:00Z",
        "2026-08,2026-07-31T17:00:00Z,2026-08-31T17:00:00Z",
        "2026/6/1,2026-05-31T17:00:00Z,2026-06-01T17:00:00Z",
        "2 days ago,2026-06-08T20:00:00Z,2026-06-08T20:00:00.001Z",
        "2026-W23,2026-05-31T17:00:00Z,2026-06-07T17:00:00Z",
        "30min,2026-06-10T19:30:00Z,2026-06-10T19:30:00.001Z",
        "3mo,2026-03-10T20:00:00Z,2026-03-10T20:00:00.001Z"
    })
    void timesAreReadInTheLocalZone(String text, Instant start, Instant end) {
        assertThat(TimeSpan.parse(text, clock)).isEqualTo(new TimeSpan(start, end));
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "2026-13-01", "5m", "01/02/2026", ""})
    void anythingElseIsRefusedWithExamples(String text) {
        assertThatThrownBy(() -> TimeSpan.parse(text, clock))
                .isInstanceOf(PrecedentException.class)
                .hasMessageContaining("30min");
    }
}
