package dev.precedent.core.feature.grep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinePatternTest {
    @Test
    void skippingLinesByTheirLiteralsNeverLosesAMatch() {
        Random random = new Random(6);
        List<String> pieces = List.of(
                "a", "b", "ab", "|", "(", ")", "?", "*", "+", "{0,2}", "{", "[ab]", "[^a]", "[]|]", "\\.", "\\(", ".",
                "^", "$", "(?i)", "\\x61", "B");
        for (int i = 0; i < 20_000; i++) {
            String expression = random.ints(random.nextInt(1, 7), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            String text = random.ints(random.nextInt(6), 0, 7)
                    .mapToObj(at -> "abAB.({".substring(at, at + 1))
                    .collect(joining());
            try {
                boolean found = !new LinePattern(expression, false, false, false, new Redactor(RedactionMode.NONE))
                        .lines(text, 1)
                        .isEmpty();
                assertThat(found)
                        .as("%s on %s", expression, text)
                        .isEqualTo(com.google.re2j.Pattern.compile(expression)
                                .matcher(text)
                                .find());
            } catch (PrecedentException invalid) {
                assertThat(invalid.kind()).isEqualTo(PrecedentException.Kind.USAGE);
            }
        }
    }

    @Test
    void wholeWordsThatShareASeparatorAreBothMarked() {
        LinePattern pattern = new LinePattern("ab", false, false, true, new Redactor(RedactionMode.NONE));
        assertThat(pattern.lines("ab ab,abc ab", 1).getFirst().marks())
                .containsExactly(new Span(0, 2), new Span(3, 5), new Span(10, 12));
    }
}
