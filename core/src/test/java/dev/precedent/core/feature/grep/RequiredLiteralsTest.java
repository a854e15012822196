package dev.precedent.core.feature.grep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequiredLiteralsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            timeout              ; timeout
            get.*Account         ; Account
            colou?r              ; colo
            main\\.java:\\d+     ; main.java:
            warn|fatal           ; warn,fatal
            (read|write)_failed  ; _failed
            [a-z|]{2,8}Error     ; Error
            """)
    void eachAlternativeGivesItsLongestLiteral(String pattern, String literals) {
        assertThat(RequiredLiterals.of(pattern)).containsExactly(literals.split(",", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\d+", "warn|.", "(warn)", "warn\\x61", "warn(?i)*"})
    void aPatternWithNoCertainLiteralGivesNone(String pattern) {
        assertThat(RequiredLiterals.of(pattern)).isEmpty();
    }
}
