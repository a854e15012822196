package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathSummaryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /h/me/a /h/me/b                                  | /h/me/a, /h/me/b
            /h/me/a/x /h/me/a/y /h/me/b /h/me/c              | 4 places under /h/me
            /opt/a /h/me/a /h/me/b /h/me2/c /h/me/d          | 3 places under /h/me and in /opt/a, /h/me2/c
            /a/x /b/x /c/x /d/x /e/x                         | /a/x, /b/x, /c/x and 2 more
            """)
    void itNamesTheFolderOfMostAndAFewOthers(String paths, String summary) {
        assertThat(PathSummary.of(List.of(paths.split(" ", -1)))).isEqualTo(summary);
    }
}
