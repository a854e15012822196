package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.OneSession.CLAUDE;
import static dev.precedent.indexer.testing.OneSession.CODEX;
import static dev.precedent.indexer.testing.OneSession.COPILOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.usage.UsageTotal;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.OneSession;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TokenCountsTest {
    private static String total(int input, int output, int lastInput, int lastOutput) {
        return codex(
                "event_msg",
                "'type':'token_count','info':{'total_token_usage':{'input_tokens':%d,'output_tokens':%d},'last_token_usage':{'input_tokens':%d,'output_tokens':%d}}"
                        .formatted(input, output, lastInput, lastOutput));
    }

    private static String shutdown(int input, int output) {
        return copilot(
                "session.shutdown",
                "'modelMetrics':{'m':{'usage':{'inputTokens':%d,'outputTokens':%d}}}".formatted(input, output));
    }

    private static String reply(int output) {
        return copilot("assistant.message", "'content':'Done.','model':'m','outputTokens':" + output);
    }

    private static String response(String id, int input, int output) {
        return claude(
                "'type':'assistant','message':{'id':?,'content':'Done.','usage':{'input_tokens':%d,'output_tokens':%d}}"
                        .formatted(input, output),
                id);
    }

    private static String record(int output) {
        return codex(
                "token_usage_record",
                "'response_id':'resp_1','usage':{'input_tokens':100,'output_tokens':%d}".formatted(output));
    }

    static Stream<Arguments> transcripts() {
        String ask = codexSays("user", "Count.");
        String resume = copilot("session.resume", "");
        return Stream.of(
                Arguments.of(
                        "repeated",
                        CODEX,
                        List.of(ask, total(100, 10, 100, 10), total(100, 10, 100, 10), total(300, 30, 200, 20)),
                        300,
                        30,
                        false),
                Arguments.of(
                        "restarted",
                        CODEX,
                        List.of(ask, total(100, 10, 100, 10), total(300, 30, 200, 20), total(50, 5, 50, 5)),
                        350,
                        35,
                        false),
                Arguments.of(
                        "interleaved",
                        CODEX,
                        List.of(
                                ask,
                                total(100, 10, 100, 10),
                                total(9000, 900, 70, 7),
                                total(300, 30, 200, 20),
                                total(9080, 908, 80, 8)),
                        450,
                        45,
                        false),
                Arguments.of(
                        "late",
                        CODEX,
                        List.of(ask, total(100, 10, 100, 10), total(600, 60, 300, 30), total(300, 30, 200, 20)),
                        600,
                        60,
                        false),
                Arguments.of(
                        "interleaved closely",
                        CODEX,
                        List.of(
                                ask,
                                total(200, 0, 200, 0),
                                total(1500, 0, 250, 0),
                                total(420, 0, 220, 0),
                                total(1760, 0, 260, 0)),
                        930,
                        0,
                        false),
                Arguments.of(
                        "one not recorded",
                        CODEX,
                        List.of(ask, total(100, 10, 100, 10), total(600, 60, 300, 30)),
                        600,
                        60,
                        false),
                Arguments.of(
                        "the first again, late",
                        CODEX,
                        List.of(
                                ask,
                                total(10, 1, 10, 1),
                                total(30, 3, 20, 2),
                                total(10, 1, 10, 1),
                                total(60, 6, 30, 3)),
                        60,
                        6,
                        false),
                Arguments.of(
                        "restarted alike",
                        CODEX,
                        List.of(
                                ask,
                                total(10, 1, 10, 1),
                                total(30, 3, 20, 2),
                                total(10, 1, 10, 1),
                                total(30, 3, 20, 2)),
                        60,
                        6,
                        false),
                Arguments.of(
                        "restarted at the old total",
                        CODEX,
                        List.of(
                                ask,
                                total(10, 0, 10, 0),
                                total(30, 0, 20, 0),
                                total(30, 0, 30, 0),
                                total(70, 0, 40, 0)),
                        100,
                        0,
                        false),
                Arguments.of(
                        "continued by an older version",
                        CODEX,
                        List.of(
                                ask,
                                record(0),
                                total(100, 0, 100, 0),
                                codex("event_msg", "'type':'task_started','turn_id':'2'"),
                                total(600, 0, 500, 0)),
                        600,
                        0,
                        false),
                Arguments.of(
                        "running again without figures",
                        COPILOT,
                        List.of(reply(0), shutdown(100, 10), resume, reply(0)),
                        100,
                        10,
                        true),
                Arguments.of("shut down without figures", COPILOT, List.of(reply(0), shutdown(0, 0)), 0, 0, true),
                Arguments.of("shut down with figures", COPILOT, List.of(reply(0), shutdown(100, 10)), 100, 10, false),
                Arguments.of(
                        "one id and no input",
                        CLAUDE,
                        List.of(response("x", 0, 50), result("a", "ok", false), response("x", 0, 30)),
                        0,
                        80,
                        false),
                Arguments.of("no shutdown", COPILOT, List.of(reply(40), reply(2)), 0, 42, true),
                Arguments.of(
                        "restarted",
                        COPILOT,
                        List.of(reply(10), shutdown(100, 10), resume, reply(30), shutdown(500, 30)),
                        600,
                        40,
                        false),
                Arguments.of(
                        "cumulative",
                        COPILOT,
                        List.of(reply(10), shutdown(100, 10), resume, reply(30), shutdown(500, 40)),
                        500,
                        40,
                        false),
                Arguments.of(
                        "running again",
                        COPILOT,
                        List.of(reply(10), shutdown(100, 10), resume, reply(30)),
                        100,
                        40,
                        true),
                Arguments.of(
                        "one id for all",
                        CLAUDE,
                        List.of(
                                user("One."),
                                response("x", 100, 3),
                                response("x", 100, 10),
                                user("Two."),
                                response("x", 100, 10),
                                user("Three."),
                                response("x", 200, 5)),
                        400,
                        25,
                        false));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("transcripts")
    void eachResponseCountsOnce(
            String kind, String file, List<String> lines, long input, long output, boolean partial) {
        UsageTotal usage = OneSession.of(file, lines.toArray(String[]::new)).usage();
        assertThat(usage.tokens()).returns(input, Tokens::input).returns(output, Tokens::output);
        assertThat(usage.partial()).isEqualTo(partial);
    }

    @Test
    void aGatewaysIdDoesNotJoinSessions() throws IOException {
        try (TestHome fixture = new TestHome()) {
            for (int session : List.of(1, 2)) {
                fixture.write(fixture.claude(session), user("Count."), response("msg_1", 100, 10));
                fixture.write(
                        fixture.codex(session + 2),
                        codexHeader(id(session + 2), ""),
                        codexSays("user", "Count."),
                        record(10));
            }
            assertThat(OneSession.of(fixture).usage().tokens())
                    .returns(400L, Tokens::input)
                    .returns(40L, Tokens::output);
        }
    }

    @Test
    void aSubagentKeepsTheResponsesThatItsParentRepeats() throws IOException {
        try (TestHome fixture = new TestHome()) {
            String reply = response("msg_01aB3dE5gH7jK9mN1pQ3sT5v", 70, 7);
            fixture.write(
                    fixture.claude(1),
                    user("Delegate."),
                    response("own", 5, 1),
                    claude("'type':'progress','data':{'agentId':'a1','message':" + reply + "}"));
            fixture.write(fixture.beside(1, "subagents/agent-a1.jsonl"), user("Count."), reply);
            assertThat(fixture.precedent()
                            .run(Requests.usage("session"))
                            .value()
                            .groups())
                    .extracting(group -> group.sum().tokens().input())
                    .containsExactly(70L, 5L);
        }
    }
}
