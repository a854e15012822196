package dev.precedent.indexer.agents;

import static dev.precedent.indexer.testing.Requests.where;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;

/** Lists a session's entries, without boilerplate, as the role and the first line of each. */
final class Transcript {
    private Transcript() {}

    static List<String> of(TestHome fixture, String session) {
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
