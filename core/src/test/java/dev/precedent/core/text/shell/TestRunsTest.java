package dev.precedent.core.text.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestRunsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            npm run test:unit         | true
            uv run pytest -q          | true
            cargo +nightly test       | true
            ./mvnw -q -pl core verify | true
            npm run build             | false
            pytest --version          | false
            grep pytest README.md     | false
            """)
    void recognisesTestRunners(String line, boolean expected) {
        assertThat(TestRuns.isRunner(CommandSplitter.split(line).getFirst())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9 passed, 2 failed in 0.3s  | 10 | true
            Tests run: 4, Failures: 1   | 14 | false
            test result: ok. 0 failed   | -1 | true
            log: 2 failed attempts      | -1 | false
            Task 2 failed: no reply     | -1 | false
            Test Files 2 failed         | 11 | false
            """)
    void findsFailureAndSuccessInOutput(String output, int failureOffset, boolean success) {
        assertThat(TestRuns.failureIn(output)).isEqualTo(failureOffset);
        assertThat(TestRuns.showsSuccess(output)).isEqualTo(success);
    }
}
