package dev.precedent.cli.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.cli.command.Operations;
import dev.precedent.cli.operation.Call;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.request.Arguments;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagParserTest {
    private static Call parse(String typed) {
        Operation<?> grep = Operations.ALL.stream()
                .filter(operation -> operation.name().equals("grep"))
                .findFirst()
                .orElseThrow();
        return FlagParser.parse(grep, List.of(typed.split(" ", -1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a                          | [a] {}
        -iC2 a                     | [a] {context=[2], ignore_case=[true]}
        a -C=2 --context -3        | [a] {context=[2, -3]}
        --role x,y --role=z -5     | [-5] {role=[x,y, z]}
        -1d                        | [-1d] {}
        -i -i -- -i                | [-i] {ignore_case=[true]}
        -- --                      | [--] {}
        @file                      | [@file] {}
        "${HOME}" --project=       | ["${HOME}"] {project=[]}
        a --branch -wip            | [a] {branch=[-wip]}
        a --branch=--ok            | [a] {branch=[--ok]}
        a --session s --lineage -l | [a] {count=[true], lineage=[s]}
        """)
    void valuesMayBeWrittenInTheUsualWays(String typed, String values) {
        Arguments arguments = parse(typed).arguments();
        assertThat(arguments.positional() + " " + new TreeMap<>(arguments.named()))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -i                | needs PATTERN
        a b               | does not take 'b'
        a -C              | --context needs a value
        a --role -i       | --role needs a value
        a --ignore-case=1 | --ignore-case
        a --contxt 2      | Did you mean --context?
        a --porject=x     | Did you mean --project?
        a --max           | Did you mean --max-count or --max-chars?
        a --repo x        | '--repo'. Text that
        -rf               | goes after --
        -iz a             | Unknown flag
        """)
    void aMistakeIsNamed(String typed, String message) {
        assertThatThrownBy(() -> parse(typed)).hasMessageContaining(message);
    }
}
