package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Repositories;
import java.io.IOException;

/** Decides whether a new source may be stored, before any of it is archived. */
enum ExclusionCheck {
    ALLOWED,
    EXCLUDED,
    /** Its project or session is not known yet. */
    DEFERRED;

    static ExclusionCheck of(CommitBatch batch, DiscoveredFile file, SourceName name, SourceHeader.Content content)
            throws IOException {
        if (batch.policy.tombstones().covers(name)) {
            return EXCLUDED;
        }
        boolean anyForgotten = !batch.policy.tombstones().isEmpty();
        if (!batch.policy.excludesAny() && (name.side() || !anyForgotten)) {
            return ALLOWED;
        }
        if (name.side()) {
            return ofSideFile(batch, name);
        }
        SourceHeader header = SourceHeader.of(name, content);
        SourceFacts facts = header.checkpoint().facts();
        if (anyForgotten && header.isForgotten(batch.policy.tombstones())) {
            return EXCLUDED;
        }
        // A copy that is still being written may not show its session yet.
        boolean noRecords =
                name.format() == SourceName.Format.LINES && facts.counts().entries() == 0 && facts.session() == null;
        if (anyForgotten && noRecords && (file.stamp().size() == 0 || !SyncPlan.isIdle(file, batch.now))) {
            return file.stamp().size() == 0 ? EXCLUDED : DEFERRED;
        }
        return batch.policy.excludesAny() ? byProject(batch, file, name, facts) : ALLOWED;
    }

    /** A side file names no project, so its transcript decides. */
    private static ExclusionCheck ofSideFile(CommitBatch batch, SourceName name) {
        if (batch.sources.hasTranscriptFor(name)) {
            return isExcluded(batch, name) ? EXCLUDED : ALLOWED;
        }
        boolean pending = batch.plan.changed().stream()
                .map(DiscoveredFile::name)
                .anyMatch(other -> other != null
                        && !other.side()
                        && SourceLookup.session(other).equals(SourceLookup.session(name)));
        if (pending) {
            batch.retryAfterOthers();
        }
        return pending ? DEFERRED : EXCLUDED;
    }

    private static ExclusionCheck byProject(
            CommitBatch batch, DiscoveredFile file, SourceName name, SourceFacts facts) {
        if (name.isPromptLog() && facts.project() == null) {
            // Its transcript may be missing because it is excluded.
            return batch.sources.projectOf(name) == null ? EXCLUDED : ALLOWED;
        }
        String recorded = facts.project();
        String project = recorded == null ? Repositories.projectBeside(name, file.path()) : recorded;
        if (project == null) {
            if (file.stamp().size() == 0) {
                // It is checked again when it grows.
                return EXCLUDED;
            }
            // A database may never be idle, while most of its sessions are.
            boolean over = name.format() == SourceName.Format.SNAPSHOT
                    && facts.ended() != null
                    && facts.ended().plus(SyncPlan.IDLE_TIME).isBefore(batch.now);
            return over || SyncPlan.isIdle(file, batch.now) ? ALLOWED : DEFERRED;
        }
        return batch.policy.excludes(project) ? EXCLUDED : ALLOWED;
    }

    /** Whether a stored session's project is now excluded. If so, nothing more is added to it. */
    static boolean isExcluded(CommitBatch batch, SourceName name) {
        String project = batch.policy.excludesAny() ? batch.sources.projectOf(name) : null;
        return project != null && batch.policy.excludes(project);
    }
}
