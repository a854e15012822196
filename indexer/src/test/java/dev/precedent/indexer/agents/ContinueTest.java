package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ContinueTest {

    private static final String CLI = "c0a70000-0000-4000-8000-000000000001";
    private static final String EXTENSION = "c0a70000-0000-4000-8000-000000000002";
    private static final String TIMELINE = "c0a70000-0000-4000-8000-000000000003";

    @AutoClose
    private final TestHome fixture = Fixtures.of("continue");

    @Test
    void cliSessionHasOutcomesAndTheCacheOfItsReplies() {
        assertThat(Conversations.firstLines(fixture, CLI))
                .containsExactly(
                        "user: Lanes are double booked.",
                        "tool_call error: make lanes",
                        "tool_result error: Error (exit code 1): lane 4 clashes",
                        "tool_call ok: /home/dev/pool/lanes.py",
                        "tool_result ok: Edited lanes.py",
                        "assistant: A lane is booked once.");
        assertThat(fixture.detail(CLI).tokens()).isEqualTo(new Tokens(300, 60, 1200, 0, 0));
        assertThat(fixture.only("clashes").time()).isNull();
        assertThat(fixture.only("clashes").session().title()).isEqualTo("Lanes are double booked.");
    }

    @Test
    void extensionsResultIsReadOnce() {
        assertThat(Conversations.firstLines(fixture, EXTENSION))
                .containsExactly(
                        "user: Check the chlorine.",
                        "tool_call error: make chlorine",
                        "tool_result error: sensor offline",
                        "thinking: No reading came.",
                        "assistant: The sensor is down.");
        assertThat(fixture.only("offline").session().project()).isEqualTo("/home/dev/pool");
        assertThat(fixture.detail(EXTENSION).models()).containsExactly("Local Llama");
    }

    @Test
    void promptRepeatedAfterACompactionReplacesNothing() {
        List<String> before = Conversations.firstLines(fixture, CLI);
        fixture.write(fixture.home.resolve(".continue/sessions/" + CLI + ".json"), """
   {"history": [
     {"message": {"role": "assistant", "content": "Lanes were fixed."}, "conversationSummary": "Lanes were fixed."},
     {"message": {"role": "user", "content": "Lanes are double booked."}},
     {"message": {"role": "assistant", "content": "Restart the server."}}]}
   """);
        assertThat(Conversations.firstLines(fixture, CLI))
                .containsAll(before)
                .endsWith(
                        "summary: Lanes were fixed.",
                        "user: Lanes are double booked.",
                        "assistant: Restart the server.");
    }

    @Test
    void timelineOf2023IsReadWithoutItsConfiguration() {
        assertThat(Conversations.firstLines(fixture, TIMELINE))
                .containsExactly("user: When do we open?", "assistant: At seven.");
        assertThat(fixture.only("seven").session().started()).isEqualTo("2023-10-16T23:46:40Z");
        assertThat(fixture.hits("planted")).isEmpty();
    }
}
