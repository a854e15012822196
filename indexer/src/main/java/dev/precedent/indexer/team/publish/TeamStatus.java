package dev.precedent.indexer.team.publish;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.TeamCoverage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What this store has published, and who else has. Its text is masked.
 *
 * @param name null if this member only searches
 * @param own null likewise
 * @param publishers the latest first; empty if the cluster did not answer
 */
public record TeamStatus(
        String cluster,
        String index,
        @Nullable String name,
        @JsonUnwrapped @Nullable Own own,
        boolean reachable,
        List<TeamCoverage.Publisher> publishers) {
    /**
     * This store's part.
     *
     * @param automatic whether a server publishes all that is shared
     * @param sessions how many shared sessions the cluster holds as they are now
     * @param waiting how many it does not
     * @param waitingRemovals how many sessions it still holds, but should not
     * @param onlyInCluster how many sessions from this machine it holds and the store lacks
     * @param lastError why the last run failed, if it did
     */
    public record Own(
            String machine,
            List<Share> shares,
            boolean automatic,
            int sessions,
            long entries,
            int waiting,
            int waitingRemovals,
            int onlyInCluster,
            List<SourceKey> withdrawnSessions,
            List<String> withdrawnProjects,
            @Nullable String lastError) {}

    /** One value of {@code team.share}, with its project or else its problem. */
    public record Share(
            String share,
            @Nullable String repository,
            int sessions,
            @Nullable String problem) {}
}
