package dev.precedent.cli.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagParserTest {
    private final Flags flags = new Flags();
    private final Flag<Boolean> ignoreCase = flags.toggle("-i --ignore-case", "");
    private final Flag<Integer> context = flags.number("-C --context", 0, "");
    private final Flag<List<String>> roles = flags.choices("--role", "ROLE", "");
    private final Flag<String> pattern = flags.operand("PATTERN", "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a                                  | false 0 [] a
            -iC2 a                             | true 2 [] a
            a -C=2 --context -3                | false -3 [] a
            --role x,y --context=4 --role=z -5 | false 4 [x, y, z] -5
            -i -- -i                           | true 0 [] -i
            """)
    void valuesMayBeWrittenInTheUsualWays(String typed, String values) {
        FlagParser.parse("grep", flags, List.of(typed.split(" ", -1)));
        assertThat(ignoreCase.get() + " " + context.get() + " " + roles.get() + " " + pattern.get())
                .isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -i                | needs a PATTERN
            a b               | does not take 'b'
            a -C              | -C needs a value
            a --role -i       | --role needs a value
            a -C many         | takes a whole number
            a --ignore-case=1 | takes no value
            a --contxt 2      | the nearest is --context
            -rf               | goes after --
            """)
    void aMistakeIsNamed(String typed, String message) {
        assertThatThrownBy(() -> FlagParser.parse("grep", flags, List.of(typed.split(" ", -1))))
                .hasMessageContaining(message);
    }
}
