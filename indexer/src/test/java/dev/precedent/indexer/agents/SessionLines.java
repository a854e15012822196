package dev.precedent.indexer.agents;

import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import java.util.Set;

/** Shows a session as lines that a test can compare with literals. */
final class SessionLines {
    private SessionLines() {}

    /** Each entry that is not boilerplate or replaced, as its role, its outcome and its first line. */
    static List<String> of(TestHome fixture, String session) {
        fixture.sync();
        Set<SourceKey> sources = fixture.detail(session).sources().keySet();
        return fixture.contents().entries().stream()
                .filter(entry -> sources.contains(entry.location().source())
                        && entry.role() != Role.SYSTEM
                        && !entry.superseded())
                .map(entry -> entry.role().label()
                        + (entry.outcome() == null ? "" : " " + entry.outcome().label()) + ": "
                        + entry.text().lines().findFirst().orElse(""))
                .toList();
    }
}
