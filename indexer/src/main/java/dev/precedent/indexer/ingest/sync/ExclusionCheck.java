package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Repositories;
import java.io.IOException;

/** Whether a new source may enter the store. It is decided before a byte of it is archived. */
enum ExclusionCheck {
    GRANTED,
    REFUSED,
    /** Its project is not known yet. */
    DEFERRED;

    static ExclusionCheck of(CommitBatch round, DiscoveredFile file, SourceName name, SourceHeader.Content content)
            throws IOException {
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
                    .map(DiscoveredFile::name)
                    .anyMatch(other -> other != null
                            && !other.side()
                            && SourceLookup.session(other).equals(SourceLookup.session(name)));
            if (arriving) {
                round.retryAfterOthers();
            }
            return arriving ? DEFERRED : REFUSED;
        }
        SourceHeader start = SourceHeader.of(name, content);
        SourceFacts facts = start.checkpoint().facts();
        if (anyForgotten && start.isOfForgotten(round.policy.tombstones())) {
            return REFUSED;
        }
        // A copy that has only been begun does not show yet whose it is.
        boolean begun =
                name.layout() == SourceName.Format.LINES && facts.counts().entries() == 0 && facts.session() == null;
        if (anyForgotten && begun && (file.mark().size() == 0 || !SyncPlan.isStill(file, round.now))) {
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
            return file.mark().size() == 0 || SyncPlan.isStill(file, round.now) ? grantedUnlessEmpty(file) : DEFERRED;
        }
        return round.policy.excludes(project) ? REFUSED : GRANTED;
    }

    /** Whether a session that is already in the store has been excluded since. Nothing more of it is taken. */
    static boolean isExcluded(CommitBatch round, SourceName name) {
        String project = round.policy.excludesAny() ? round.sources.projectOf(name) : null;
        return project != null && round.policy.excludes(project);
    }

    /** An empty file is looked at again when it grows. */
    private static ExclusionCheck grantedUnlessEmpty(DiscoveredFile file) {
        return file.mark().size() == 0 ? REFUSED : GRANTED;
    }
}
