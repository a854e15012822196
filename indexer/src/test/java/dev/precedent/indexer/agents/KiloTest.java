package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KiloTest {

    @AutoClose
    private final TestHome fixture = Fixtures.of("kilo");

    @Test
    void displayedRequestsGiveTheOutcomes() {
        assertThat(Conversations.firstLines(fixture, "01970000-0000-7000-8000-000000000002"))
                .containsExactly(
                        "user: Pears are counted twice.",
                        "tool_call error: make harvest",
                        "tool_result error: Exit code: 1",
                        "tool_call ok: count.py",
                        "user: Keep it short.",
                        "tool_result ok: Created count.py",
                        "tool_call error: plums.py",
                        "tool_result error: The user denied this operation.",
                        "assistant: Each pear counts once.");
        assertThat(Conversations.edited(fixture, "count.py")).isTrue();
        assertThatThrownBy(() -> Conversations.edited(fixture, "plums.py")).hasMessageContaining("No edited file");
        assertThat(fixture.only("picked_pears").session().model()).isEqualTo("claude-sonnet-4-5");
    }

    @Test
    void databaseIsReadAsOpenCodes() {
        assertThat(Conversations.firstLines(fixture, "ses_7001"))
                .contains(
                        "user: Frost alerts come late.",
                        "tool_call error: make alerts",
                        "assistant: Alerts use the forecast.");
        assertThat(Conversations.edited(fixture, "frost.py")).isTrue();
        assertThat(fixture.only("forecast_lead").session().agent()).isEqualTo("kilo");
    }
}
