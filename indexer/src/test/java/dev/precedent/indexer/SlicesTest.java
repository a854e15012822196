package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Outcome;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long tool text is not kept in the index, and must read the same from wherever it comes. */
class SlicesTest {
    private static final String OUTPUT = new Random(1)
            .ints(20_000, 0, 8)
            .mapToObj(List.of("\"é\"", "\n", "fig ", "😀", "\\", "\t", "a", "/")::get)
            .collect(joining("", "start ", " end"));

    @AutoClose
    private final TestHome fixture = new TestHome();

    @BeforeEach
    void sync() {
        fixture.write(
                fixture.claude(1),
                user("first"),
                result("c", "\n\033[31m" + OUTPUT.replace("\n", "\r\n") + "\n", false),
                call("d", "Write", "content", OUTPUT));
        fixture.sync();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kept", "deleted", "edited", "truncated"})
    void theTextIsWholeWhateverBecomesOfTheTranscript(String fate) throws IOException {
        String lines = Files.readString(fixture.claude(1));
        switch (fate) {
            case "deleted" -> Files.delete(fixture.claude(1));
            case "edited" -> fixture.write(fixture.claude(1), lines.replace("fig", "fog"));
            case "truncated" -> fixture.write(fixture.claude(1), lines.substring(0, 1000));
            default -> {}
        }
        assertThat(fixture.contents().said())
                .containsExactly("user: first", "tool_result: " + OUTPUT, "tool_call: content: " + OUTPUT);
    }

    @Test
    void aLaterOutcomeKeepsTheTextOfItsCall() {
        fixture.append(fixture.claude(1), result("d", "done", false));
        fixture.sync();
        assertThat(fixture.contents().holding("content: "))
                .returns("content: " + OUTPUT, Entry::text)
                .returns(Outcome.OK, Entry::outcome);
    }

    @Test
    void textThatIsLostEverywhereIsAGap() throws IOException {
        Files.delete(fixture.claude(1));
        Files.delete(TestHome.files(fixture.store.resolve("archive")).getFirst());
        Answer<SearchResult> answer =
                fixture.withoutSyncing().run(Requests.search("fig").on("all_words"));
        assertThat(TestHome.excerpts(answer))
                .hasSize(2)
                .allMatch(hit -> hit.text().contains("text lost"));
        assertThat(answer.coverage().gaps()).extracting(Gap::line).containsExactlyInAnyOrder(2L, 3L);
    }
}
