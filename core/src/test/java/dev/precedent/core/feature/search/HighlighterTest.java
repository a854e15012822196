package dev.precedent.core.feature.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.lucene.index.MultiReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HighlighterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry         | «retries» and «maxRetry», not retrial
            café          | «cafe», «CAFÉ»
            资料          | «資料», 资 x 料
            user.name     | «user name», userName, user x name, name user
            getUserName   | «myGetUserName», «getUser name», «get_user_name», nameUserGet
            rolesRaw      | roles = «rolesRaw»
            readDir       | «ReadDir(checkpointsDir»)
            "type error"  | «TypeError», «type_error», ErrorType
            "ha ha"       | ha, no, «ha ha»
            "red fox"~2   | «fox», and much later «red»
            conf*         | «config_file», «myConfig», misconfigured
            tests/test*   | «tests/test_unit».py, «tests/testing», tests/unit
            """)
    void marksWhatTheQueryMatches(String query, String marked) throws IOException {
        String text = marked.replaceAll("[«»]", "");
        StringBuilder actual = new StringBuilder(text);
        for (Span mark :
                Highlighter.marks(text, highlighter(query).matches(text)).reversed()) {
            actual.insert(mark.end(), '»').insert(mark.start(), '«');
        }
        assertThat(actual).hasToString(marked);
    }

    @Test
    void eachMatchNamesItsQueryTerm() throws IOException {
        assertThat(highlighter("cache \"retry limit\" retry").matches("retry limit"))
                .containsExactly(new Highlighter.Match(new Span(0, 5), 1), new Highlighter.Match(new Span(0, 11), 2));
    }

    @Test
    void findsAPhraseAcrossANulAtTheEndOfALongText() throws IOException {
        String text = "filler\0".repeat(150_000) + "exit\0code";
        assertThat(highlighter("\"exit code\"").matches(text))
                .containsExactly(new Highlighter.Match(new Span(text.length() - 9, text.length()), 0));
    }

    @Test
    void aPrefixMayMatchThousandsOfTermsButTheMatchesAreCapped() throws IOException {
        String text = IntStream.range(10_000, 16_000).mapToObj(n -> "id" + n).collect(joining(" ", "", " rare"));
        assertThat(highlighter("id* rare").matches(text)).hasSize(5001);
    }

    @Test
    void aMatchInsideASecretIsDropped() throws IOException {
        Highlighter highlighter = highlighter("hunter2x9");
        assertThat(highlighter.matchesEvenIfMasked("DB_PASSWORD=hunter2x9")).hasSize(1);
        assertThat(highlighter.matches("DB_PASSWORD=hunter2x9")).isEmpty();
    }

    private static Highlighter highlighter(String query) throws IOException {
        Vocabulary empty = new Vocabulary(new MultiReader(), (unfiltered, masked, needed) -> unfiltered);
        return new Highlighter(
                ParsedQuery.parse(query, empty).queryTerms().stream()
                        .map(term -> new Highlighter.Target(term.highlightQuery(), 1, term.typed()))
                        .toList(),
                new Redactor(RedactionMode.CAUTIOUS));
    }
}
