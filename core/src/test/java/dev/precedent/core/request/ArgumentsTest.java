package dev.precedent.core.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
    record Example(
            @Param(positional = true) String session,
            Filters filters,
            @Param(min = 1, defaultValue = "3") int pageSize,
            @Param Integer tail,
            @Param Path out,
            @Param Double seconds,
            Caller caller) {}

    private static final Caller CALLER = new Caller(
            Map.of(), true, Path.of("/"), Clock.fixed(Instant.parse("2026-06-10T12:00:00Z"), ZoneOffset.UTC));

    @Test
    void absentParametersGetTheirDefaults() {
        assertThat(Arguments.of().bind(Example.class, CALLER))
                .isEqualTo(new Example(null, Filters.NONE, 3, null, null, null, CALLER));
    }

    @Test
    void aListTakesEveryValueAndAnyOtherTypeTheLast() {
        Example example = Arguments.of("one")
                .with("session", "two")
                .with("role", "USER,thinking")
                .with("role", "system")
                .with("page_size", 1)
                .with("page_size", 9)
                .with("until", "yesterday")
                .bind(Example.class, CALLER);
        assertThat(example.session()).isEqualTo("one");
        assertThat(example.filters().sessions()).containsExactly("two");
        assertThat(example.filters().roles()).containsExactly(Role.USER, Role.THINKING, Role.SYSTEM);
        assertThat(example.pageSize()).isEqualTo(9);
        assertThat(example.filters().until()).isEqualTo("2026-06-10T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        page_size | 0    | --page-size must be 1 or more.                  | page_size must be 1 or more.
        tail      | many | --tail must be a whole number, not 'many'.      | tail must be a whole number, not 'many'.
        tail      | -1   | --tail cannot be negative.                      | tail cannot be negative.
        seconds   | 1d   | --seconds must be a number, not '1d'.           | seconds must be a number, not '1d'.
        out       | ' '  | --out needs a path that is not empty.           | out needs a path that is not empty.
        model     | ''   | --model needs a value that is not empty.        | model needs a value that is not empty.
        ok        | yes  | --ok must be true or false.                     | ok must be true or false.
        """)
    void eachFrontEndSpellsTheParameterOfAMistake(String name, String value, String asFlag, String asArgument) {
        assertThatThrownBy(() -> Arguments.of().with(name, value).bind(Example.class, CALLER))
                .hasMessage(asFlag)
                .isInstanceOfSatisfying(
                        PrecedentException.class,
                        e -> assertThat(e.message(parameter -> parameter)).isEqualTo(asArgument));
    }
}
