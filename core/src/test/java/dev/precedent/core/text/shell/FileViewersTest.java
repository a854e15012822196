package dev.precedent.core.text.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileViewersTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            cd src && sed -n 1,20p a.c      ; true
            rg todo 2>/dev/null | wc -l     ; true
            git diff HEAD                   ; true
            cat a > b                       ; false
            sed -i s/a/b/ a.c               ; false
            find . -name a.o -delete        ; false
            cat a && make                   ; false
            echo done                       ; false
            """)
    void aLineOnlyViewsIfItPrintsFilesAndChangesNone(String line, boolean expected) {
        assertThat(FileViewers.onlyViews(line)).isEqualTo(expected);
    }
}
