package dev.precedent.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Plain words, here.     | plain words here
            getUserName            | getusername+get+user+name
            HTTPServer URLs        | httpserver+http+server urls
            MAX_RETRY_DELAY        | max+max_retry_delay retry delay
            push --force-with-lease| push force+--force-with-lease with lease
            well-known             | well known
            src/a.ts:12            | src a ts 12
            python3 sha256 v2      | python3+python sha256+sha v2
            C++ or C#              | c+c++ or c+c#
            Đơn hàng               | đơn+~don hàng+~hang
            请看项目v2             | 请 看 项 目 v2
            one\\nline             | one nline+line
            """)
    void partsAndCompoundsShareTheirWordsPosition(String text, String expected) {
        assertThat(terms(text)).isEqualTo(expected);
    }

    @Test
    void decomposedAccentsGiveTheSameTerms() {
        assertThat(terms(Normalizer.normalize("Quyết định", Normalizer.Form.NFD)))
                .isEqualTo(terms("Quyết định"));
    }

    @Test
    void aHugeWordIsIndexedByItsStart() {
        assertThat(terms("x".repeat(100_000) + " after")).isEqualTo("x".repeat(96) + " after");
    }

    private static String terms(String text) {
        StringBuilder terms = new StringBuilder();
        for (Tokenizer tokens = new Tokenizer().reset(text); tokens.next(); ) {
            terms.append(tokens.kind() == Tokenizer.Kind.WORD ? " " : "+").append(tokens.term());
        }
        return terms.toString().strip();
    }
}
