package dev.precedent.core.feature.search.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryLexerTest {
    /** Words are shown in angle brackets, and phrases in square ones. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            flaky test                | <flaky> <test>
            (redis OR valkey) NOT tls | OPEN <redis> OR <valkey> CLOSE NOT <tls>
            this and that             | <this> <and> <that>
            "connection reset"~3 peer | [connection reset] <peer>
            “curly quotes”            | [curly quotes]
            "never closed             | <never> <closed>
            (run(x).y)                | OPEN <run(x).y> CLOSE
            migrat* -- ?              | <migrat*>
            """)
    void splitsWordsPhrasesAndOperators(String query, String expected) throws IOException {
        try (IndexReader empty = new MultiReader()) {
            // The lexer builds no Lucene query, so it needs no secret filter.
            assertThat(QueryLexer.tokens(query, new Vocabulary(empty, null)).stream()
                            .map(QueryLexerTest::show)
                            .collect(joining(" ")))
                    .isEqualTo(expected);
        }
    }

    private static String show(QueryLexer.Token token) {
        return switch (token) {
            case QueryLexer.Symbol symbol -> symbol.name();
            case QueryLexer.Text(QueryTerm term) ->
                term.isPhrase() ? "[" + term.typed() + "]" : "<" + term.typed() + ">";
        };
    }
}
