package dev.precedent.indexer.sync;

import dev.precedent.core.model.Facts;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.discover.Repositories;
import java.io.IOException;

/** Whether a new source may enter the store. It is decided before a byte of it is archived. */
enum Admission {
    GRANTED,
    REFUSED,
    /** Its project is not known yet. */
    DEFERRED;

    static Admission of(Round round, Found file, SourceName name, SourceStart.Content content) throws IOException {
        if (round.policy.tombstones().covers(name)) {
            return REFUSED;
        }
        boolean anyForgotten = !round.policy.tombstones().lines().isEmpty();
        if (!round.policy.excludesAny() && (name.side() || !anyForgotten)) {
            return GRANTED;
        }
        if (name.side()) {
            if (round.sources.hasTranscriptFor(name)) {
                return isExcluded(round, name) ? REFUSED : GRANTED;
            }
            boolean arriving = round.plan.changed().stream()
                    .map(Found::name)
                    .anyMatch(other -> other != null
                            && !other.side()
                            && Sources.session(other).equals(Sources.session(name)));
            if (arriving) {
                round.retryAfterOthers();
            }
            return arriving ? DEFERRED : REFUSED;
        }
        SourceStart start = SourceStart.of(name, content);
        Facts facts = start.checkpoint().facts();
        if (anyForgotten && start.isOfForgotten(round.policy.tombstones())) {
            return REFUSED;
        }
        // A copy that has only been begun does not show yet whose it is.
        boolean begun =
                name.layout() == SourceName.Layout.LINES && facts.tally().entries() == 0 && facts.session() == null;
        if (anyForgotten && begun && (file.mark().size() == 0 || !Plan.isStill(file, round.now))) {
            return file.mark().size() == 0 ? REFUSED : DEFERRED;
        }
        if (!round.policy.excludesAny()) {
            return GRANTED;
        }
        if (name.isPromptLog() && facts.project() == null) {
            // Its transcript may be missing because it is excluded.
            return round.sources.projectOf(name) == null ? REFUSED : GRANTED;
        }
        String recorded = facts.project();
        String project = recorded == null ? Repositories.projectBeside(name, file.path()) : recorded;
        if (project == null) {
            return file.mark().size() == 0 || Plan.isStill(file, round.now) ? grantedUnlessEmpty(file) : DEFERRED;
        }
        return round.policy.excludes(project) ? REFUSED : GRANTED;
    }

    /** Whether a session that is already in the store has been excluded since. Nothing more of it is taken. */
    static boolean isExcluded(Round round, SourceName name) {
        String project = round.policy.excludesAny() ? round.sources.projectOf(name) : null;
        return project != null && round.policy.excludes(project);
    }

    /** An empty file is looked at again when it grows. */
    private static Admission grantedUnlessEmpty(Found file) {
        return file.mark().size() == 0 ? REFUSED : GRANTED;
    }
}
