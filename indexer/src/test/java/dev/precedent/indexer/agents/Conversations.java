package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;
import static java.util.Comparator.comparingLong;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;

/** Shows what one session of a fixture holds. */
final class Conversations {
    private Conversations() {}

    /** Each entry but the boilerplate, as "role: text", with any outcome and "undone" after the role. */
    static List<String> said(TestHome fixture, String session) {
        return fixture
                .hits(
                        "",
                        Requests.where("session", session)
                                .with("role", "user,assistant,thinking,tool_call,tool_result,summary,unparsed"))
                .stream()
                .sorted(comparingLong((Excerpt entry) -> entry.ref().line()).thenComparingInt(Excerpt::part))
                .map(entry -> entry.role().label()
                        + (entry.status() == null ? "" : " " + entry.status().label())
                        + (entry.is(Excerpt.Caveat.ABANDONED) ? " undone: " : ": ")
                        + entry.text())
                .toList();
    }

    static SessionSummary summary(TestHome fixture, String session) {
        return fixture.detail(session).item().summary();
    }

    static List<String> editsOf(TestHome fixture, String file) {
        return fixture.hits("", Requests.where("edited", file)).stream()
                .map(Excerpt::text)
                .toList();
    }

    /** The same in order of time, with the first line of each. */
    static List<String> firstLines(TestHome fixture, String session) {
        return fixture.hits("", where("session", session).with("order", "oldest")).stream()
                .map(hit -> hit.role().label()
                        + (hit.status() == null ? "" : " " + hit.status().label())
                        + (hit.is(Excerpt.Caveat.ABANDONED) ? " undone" : "")
                        + ": " + hit.text().lines().findFirst().orElseThrow())
                .toList();
    }

    static boolean edited(TestHome fixture, String file) {
        return !fixture.hits("", where("edited", file)).isEmpty();
    }
}
