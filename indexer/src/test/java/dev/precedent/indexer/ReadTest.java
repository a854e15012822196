package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.ReadResult;
import dev.precedent.core.feature.read.Window;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private Window read(String target, Integer context, Integer tail, String... details) {
        Requests.Draft<ReadResult> request = Requests.read(target).on(details);
        request = context == null ? request : request.with("context", context);
        return fixture.precedent()
                .run(tail == null ? request : request.with("tail", tail))
                .value()
                .windows()
                .getFirst();
    }

    private static List<String> texts(Window window) {
        return window.entries().stream().map(Excerpt::text).toList();
    }

    private String conversation() {
        fixture.write(
                fixture.claude(1),
                user("ask"),
                claude("'type':'assistant','message':{'content':[{'type':'thinking','thinking':'hmm'}]}"),
                call("c", "Bash", "command", "make\nmake again"),
                result("c", "built", false),
                line("{'type':'mode'}"),
                assistant("done"),
                user("thanks"));
        return fixture.only("ask").session().key().toString();
    }

    @Test
    void theCompactViewShowsCallsAndNoResults() {
        Window window = read(conversation() + ":6", null, null);
        assertThat(texts(window)).containsExactly("ask", "make\nmake again", "done", "thanks");
        assertThat(window.entries().get(1)).returns(Outcome.OK, Excerpt::status).returns(false, Excerpt::truncated);
        assertThat(window.hidden()).isEqualTo(Map.of(Role.THINKING, 1, Role.TOOL_RESULT, 1));
    }

    @Test
    void theNamedRecordIsShownWhateverItsRole() {
        String key = conversation();
        assertThat(texts(read(key + ":4", 0, null))).containsExactly("built");
        assertThat(texts(read(key + ":4", 1, null))).containsExactly("make\nmake again", "built", "done");
        assertThat(read(key + ":5", 1, null).note()).contains("bookkeeping");
    }

    @Test
    void aLongCallIsCutAfterItsLastWholeWord() {
        String opening = "x".repeat(121) + " argument";
        fixture.write(fixture.claude(1), call("c", "Bash", "command", opening + " and more"));
        assertThat(fixture.read(id(1)))
                .singleElement()
                .returns(opening, Excerpt::text)
                .returns(true, Excerpt::truncated);
    }

    @Test
    void rangesTailsAndDetails() {
        String key = conversation();
        assertThat(texts(read(key + ":2-4", null, null, "tools", "thinking")))
                .containsExactly("hmm", "make\nmake again", "built");
        assertThat(texts(read(id(1), null, 2))).containsExactly("done", "thanks");
        assertThat(texts(read(key + ":-1", null, null))).containsExactly("thanks");
        assertThat(texts(read(key + ":-3--2", null, null))).containsExactly("make\nmake again", "done");
    }

    @Test
    void followingTheContinuationRefsGivesTheWholeText() {
        String text = IntStream.range(0, 4000).mapToObj(i -> "wörd😀" + i).collect(joining(" "));
        fixture.write(
                fixture.claude(1),
                claude(
                        "'type':'assistant','message':{'content':[{'type':'text','text':'first part'},{'type':'text','text':?}]}",
                        text));
        StringBuilder whole = new StringBuilder();
        for (Ref next = fixture.only("first").ref(); next != null; ) {
            Excerpt part = fixture.read(next.toString()).getLast();
            assertThat(part.text()).hasSizeLessThan(6000);
            whole.append(part.text());
            next = part.rest();
        }
        assertThat(whole).hasToString(text);
    }

    @Test
    void pagingThroughWindowsGivesEveryEntryOnce() {
        List<String> said = IntStream.range(0, 200)
                .mapToObj(i -> "turn " + i + " and so on".repeat(20))
                .toList();
        fixture.write(fixture.claude(1), said.stream().map(Lines::user).toArray(String[]::new));
        List<String> seen = new ArrayList<>();
        for (String target = id(1); target != null; ) {
            Window window = read(target, null, null);
            window.entries()
                    .forEach(entry -> seen.add(
                            entry.rest() == null
                                    ? entry.text()
                                    : entry.text()
                                            + fixture.read(entry.rest().toString())
                                                    .getFirst()
                                                    .text()));
            target = window.later();
        }
        assertThat(seen).isEqualTo(said);
    }

    @ParameterizedTest
    @CsvSource({
        ":99,its last is 7",
        ":0,counted from 1",
        ":5-2,runs forwards",
        ":x,is not a ref",
        ":1@50,ends before character 50"
    })
    void aBadRefSaysWhatIsWrong(String suffix, String message) {
        String key = conversation();
        assertThatThrownBy(() -> fixture.read(key + suffix))
                .isInstanceOf(PrecedentException.class)
                .hasMessageContaining(message);
    }
}
