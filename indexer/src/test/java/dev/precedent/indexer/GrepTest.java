package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.grep.GrepResult;
import dev.precedent.core.feature.grep.LinePattern;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GrepTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private GrepResult grep(String pattern, String... flags) {
        return fixture.precedent().run(Requests.grep(pattern, flags)).value();
    }

    private List<String> lines(String pattern, String... flags) {
        return grep(pattern, flags).allMatches().stream()
                .map(match -> match.excerpt().text())
                .toList();
    }

    @Test
    void patternsMatchLinesOfDecodedText() {
        fixture.write(fixture.claude(1), result("c", "first\nErr: \"café\" 42\nlast", true), user("error a.b"));
        assertThat(lines("^Err: \"\\w+\" \\d+$")).containsExactly("Err: \"café\" 42");
        assertThat(lines("err", "ignore_case")).hasSize(2);
        assertThat(lines("err", "ignore_case", "word_regexp")).hasSize(1);
        assertThat(lines(".", "fixed_strings")).containsExactly("error a.b");
        assertThat(lines("first\\sErr")).isEmpty();
        assertThat(fixture.precedent()
                        .run(Requests.grep("42")
                                .with("context", 1)
                                .with("max_count", 0)
                                .with("limit", 0))
                        .value()
                        .allMatches()
                        .getFirst()
                        .excerpt()
                        .text())
                .isEqualTo("first\nErr: \"café\" 42\nlast");
        assertThatThrownBy(() -> grep("(?<=a)b")).hasMessageContaining("--fixed-strings searches for plain text");
    }

    @Test
    void rawFindsWhatIsInNoEntryEvenAfterTheFileIsGone() throws IOException {
        fixture.write(fixture.claude(1), user("hello"), line("{'type':'mode','mode':'plan'}"));
        fixture.sync();
        Files.delete(fixture.claude(1));
        assertThat(lines("plan")).isEmpty();
        assertThat(grep("\"mode\":\"plan\"", "raw").allMatches())
                .singleElement()
                .returns(true, GrepResult.Match::withoutEntry)
                .returns(2L, match -> match.excerpt().ref().line());
    }

    @Test
    void rawSeesAppendsThatAreOnlyInMemoryAndRepeatsNoOldGeneration() throws IOException {
        String kept = user("fig kept");
        fixture.write(fixture.claude(1), user("fig dropped"), kept);
        fixture.sync();
        fixture.write(fixture.claude(1), kept);
        fixture.sync();
        fixture.append(fixture.claude(1), user("fig fresh"));
        try (StoreLock busy = fixture.occupyStore()) {
            assertThat(lines("fig", "raw")).hasSize(3);
            assertThat(lines("fig")).containsExactly("fig kept", "fig fresh", "fig dropped");
        }
    }

    @Test
    void theLimitSaysWhenItCutTheList() {
        fixture.write(fixture.claude(1), user("fig one"), user("fig two"));
        assertThat(fixture.precedent()
                        .run(Requests.grep("fig")
                                .with("context", 0)
                                .with("max_count", 0)
                                .with("limit", 1))
                        .value()
                        .limited())
                .isTrue();
        assertThat(fixture.precedent()
                        .run(Requests.grep("fig")
                                .with("context", 0)
                                .with("max_count", 0)
                                .with("limit", 2))
                        .value()
                        .limited())
                .isFalse();
        assertThat(fixture.precedent()
                        .run(Requests.grep("fig")
                                .with("context", 0)
                                .with("max_count", 1)
                                .with("limit", 0))
                        .value()
                        .allMatches())
                .hasSize(1);
        assertThat(grep("fig", "count").counts()).singleElement().returns(2, GrepResult.SessionCount::count);
    }

    @Test
    void aPatternThatBacktrackingCouldNeverFinishIsAnswered() {
        fixture.write(fixture.claude(1), user("a".repeat(1 << 20) + "!"));
        assertThat(grep("(a+)+$")).returns(false, GrepResult::timedOut).returns(List.of(), GrepResult::allMatches);
    }

    @Test
    void theIndexPrefilterNeverLosesAMatch() {
        Random random = new Random(7);
        List<String> pieces = List.of(
                "cafe",
                "Cafe",
                "\u0301",
                "é",
                "get",
                "User",
                "_",
                "-",
                " ",
                "/",
                "42",
                "项",
                "ſ",
                "sun",
                "x".repeat(50),
                "\\n");
        List<String> texts = Stream.generate(() -> "."
                        + random.ints(12, 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(joining()) + ".")
                .limit(400)
                .toList();
        fixture.write(fixture.claude(1), texts.stream().map(Lines::user).toArray(String[]::new));
        for (int i = 0; i < 150; i++) {
            String text = texts.get(random.nextInt(texts.size()));
            int start = random.nextInt(text.length() - 1);
            String literal =
                    text.substring(start, Math.min(text.length(), start + random.nextInt(2, i % 5 == 0 ? 130 : 14)));
            boolean ignoreCase = i % 2 == 1;
            LinePattern pattern = new LinePattern(literal, true, ignoreCase, false, new Redactor(RedactionMode.NONE));
            assertThat(fixture.precedent()
                            .run(Requests.grep(literal, "fixed_strings")
                                    .with("ignore_case", ignoreCase)
                                    .with("limit", 0))
                            .value()
                            .allMatches())
                    .as(literal)
                    .hasSize((int) texts.stream()
                            .filter(one -> !pattern.lines(one, 1).isEmpty())
                            .count());
        }
    }
}
