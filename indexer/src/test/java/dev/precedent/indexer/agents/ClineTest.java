package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClineTest {

    private static final String TASK = "1778490000000";
    private static final String SESSION = "1778490100000_rye01";
    private static final String UI_FILE = "ui_messages.json";
    private static final String API_FILE = "api_conversation_history.json";
    private static final List<String> TASK_LINES = List.of(
            "user: Loaves come out flat.",
            "thinking: Proofing may be too short.",
            "tool_call error: make loaves",
            "tool_result error: Command failed with exit code 2.",
            "tool_call ok: oven.py",
            "tool_result ok: The content was successfully saved to oven.py.",
            "assistant: Proofing now follows the dough.");

    @AutoClose
    private final TestHome fixture = Fixtures.of("cline");

    private final Path task =
            fixture.home.resolve(".config/Code/User/globalStorage/saoudrizwan.claude-dev/tasks/" + TASK);

    @Test
    void taskIsReadOnceFromItsTwoFiles() {
        assertThat(Conversations.firstLines(fixture, TASK)).isEqualTo(TASK_LINES);
        assertThat(fixture.detail(TASK).tokens()).isEqualTo(new Tokens(300, 60, 1200, 0, 0));
        assertThat(fixture.detail(TASK).models()).containsExactly("claude-sonnet-4-5");
    }

    @ParameterizedTest
    @ValueSource(strings = {UI_FILE, API_FILE})
    void eitherFileAloneGivesOutcomesEditsAndTheProject(String missing) throws IOException {
        Files.delete(task.resolve(missing));
        assertThat(Conversations.firstLines(fixture, TASK)).isEqualTo(TASK_LINES);
        assertThat(Conversations.edited(fixture, "oven.py")).isTrue();
        assertThat(fixture.only("proofing_time").session().project()).isEqualTo("/home/dev/bakery");
    }

    @Test
    void taskThatGrowsBetweenSyncsHasNoDoubles() throws IOException {
        List<Json> messages = JsonFiles.document(task.resolve(UI_FILE)).items();
        Files.delete(task.resolve(API_FILE));
        for (int count = 1; count <= messages.size(); count++) {
            fixture.write(
                    task.resolve(UI_FILE),
                    Json.array(messages.subList(0, count)).toString());
            fixture.sync();
        }
        assertThat(Conversations.firstLines(fixture, TASK)).isEqualTo(TASK_LINES);
    }

    @Test
    void sessionLeavesOutRemindersAndHasItsSummary() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Rye is priced wrongly.",
                        "tool_call error: commands: make prices",
                        "tool_result error: rye costs nothing",
                        "tool_call ok: /home/dev/bakery/prices.py",
                        "tool_result ok: Edited prices.py",
                        "assistant: Rye follows the flour cost.",
                        "summary: Rye was repriced.");
        SessionSummary session = fixture.only("repriced").session();
        assertThat(session.title()).isEqualTo("Rye prices");
        assertThat(fixture.only("barley").session().parent()).isEqualTo(session.key());
    }

    @Test
    void taskThatIsResumedAsASessionIsNotRepeated() {
        fixture.write(fixture.home.resolve(".cline/data/sessions/" + TASK + "/" + TASK + ".messages.json"), """
   {"sessionId": "1778490000000", "messages": [
     {"id": "a", "role": "user", "content": "<task>Loaves come out flat.</task>"},
     {"id": "b", "role": "user", "content": "Warning: this is a legacy conversation."},
     {"id": "c", "role": "user", "content": "Now the baguettes.", "ts": 1778499000000}]}
   """);
        assertThat(Conversations.firstLines(fixture, TASK))
                .filteredOn(line -> line.startsWith("user"))
                .containsExactly("user: Loaves come out flat.", "user: Now the baguettes.");
    }
}
