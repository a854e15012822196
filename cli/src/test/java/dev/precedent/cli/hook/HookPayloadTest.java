package dev.precedent.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.recall.Cue;
import dev.precedent.core.text.json.JsonReader;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The shapes are those that the agents send. */
class HookPayloadTest {
    private static Optional<String> failure(String event, String payload) {
        return new HookPayload(JsonReader.parse(payload).orElseThrow(), event)
                .cue("any", Path.of("/w"))
                .map(Cue::text);
    }

    @Test
    void geminiShowsAStatusOnlyForAFailureAndItsLabelIsNoPartOfTheError() {
        String payload = """
            {"tool_name":"run_shell_command","tool_response":{"llmContent":
            "<untrusted_context>\\nOutput: Error: no lock\\n%sProcess Group PGID: 7\\n</untrusted_context>"}}""";
        assertThat(failure("AfterTool", payload.formatted(""))).isEmpty();
        assertThat(failure("AfterTool", payload.formatted("Exit Code: 1\\n"))
                        .orElseThrow()
                        .lines())
                .contains("Error: no lock");
    }

    @Test
    void copilotReportsAFailedCommandAsASuccessfulCall() {
        String payload = """
            {"toolName":"bash","toolResult":{"resultType":"success",
            "textResultForLlm":"Error: no lock\\n<shellId: 0 completed with exit code %d>"}}""";
        assertThat(failure("postToolUse", payload.formatted(0))).isEmpty();
        assertThat(failure("postToolUse", payload.formatted(10)).orElseThrow()).startsWith("Error: no lock");
    }

    @Test
    void codexShowsNoStatus() {
        assertThat(failure("PostToolUse", """
            {"tool_name":"Bash","tool_response":"Error: no lock\\n"}""")).contains("Error: no lock");
    }
}
