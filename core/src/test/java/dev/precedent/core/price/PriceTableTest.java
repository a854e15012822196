package dev.precedent.core.price;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriceTableTest {
    private final PriceTable shipped = new PriceTable(List.of());

    @ParameterizedTest
    @CsvSource({
        "claude-opus-4-5-20251101, claude-opus-4-5",
        "claude-opus-4-20250514, claude-opus-4",
        "claude-opus-4-0, claude-opus-4",
        "claude-opus-4-6[1m], claude-opus-4-6",
        "claude-opus-4.6-1m, claude-opus-4-6",
        "openrouter/anthropic/Claude-Sonnet-4.5, claude-sonnet-4-5",
        "claude-4.5-sonnet-thinking, claude-sonnet-4-5",
        "claude-3-5-haiku-latest, claude-haiku-3-5",
        "claude-3-5-sonnet-v2@20241022, claude-sonnet-3-5",
        "claude-sonnet-5@default, claude-sonnet-5",
        "global.anthropic.claude-opus-4-6-v1[1m], claude-opus-4-6",
        "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-haiku-4-5-20251001-v1:0, claude-haiku-4-5",
        "us.openai.gpt-5.5, gpt-5.5",
        "gpt-5-4-mini-2026-03-17, gpt-5.4-mini",
        "codex-mini-latest, codex-mini",
        "models/gemini-2.5-pro, gemini-2.5-pro",
        "MiniMaxAI/MiniMax-M2.5, minimax-m2.5"
    })
    void everySpellingOfAModelHasItsPrice(String recorded, String model) {
        assertThat(shipped.estimate(usage(recorded))).isPositive().isEqualTo(shipped.estimate(usage(model)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "opus",
                "claude-opus-4-9",
                "claude-opus-4-50",
                "claude-opus-5-fast",
                "gpt-5.9",
                "gpt-5-turbo",
                "gpt-5-v2",
                "my-gpt-5",
                "gemini-2.5-flash-image",
                "minimax/minimax-m2.5:free"
            })
    void aSimilarModelHasNoPrice(String recorded) {
        assertThat(shipped.estimate(usage(recorded))).isNull();
    }

    @Test
    void theMostExactNameCounts() {
        assertThat(shipped.estimate(usage("openai/gpt-4o-2024-05-13")))
                .isGreaterThan(shipped.estimate(usage("gpt-4o")));
        PriceTable own = new PriceTable(List.of(new ModelPrice("local/gpt-5 input=0 output=0")));
        assertThat(own.estimate(usage("local/gpt-5"))).isZero();
        assertThat(own.estimate(usage("gpt-5"))).isPositive();
    }

    private static Usage usage(String model) {
        Tokens tokens = new Tokens(1000, 100, 10, 1, 0);
        return new Usage(
                1,
                new Ref(new SourceKey(1), 1),
                1,
                null,
                model,
                tokens,
                null,
                0,
                0,
                Usage.Basis.WHOLE,
                Billing.of(tokens));
    }
}
