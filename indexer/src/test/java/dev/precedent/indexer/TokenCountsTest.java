package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codex;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.copilot;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.OneSession.CLAUDE;
import static dev.precedent.indexer.testing.OneSession.CODEX;
import static dev.precedent.indexer.testing.OneSession.COPILOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.usage.UsageTotal;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.OneSession;
import java.util.List;
import java.util.stream.Stream;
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
}
