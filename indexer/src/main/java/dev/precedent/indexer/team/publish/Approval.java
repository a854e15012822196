package dev.precedent.indexer.team.publish;

import dev.precedent.core.model.Labelled;
import dev.precedent.indexer.config.TeamSettings;
import java.util.List;

/**
 * What the user last published by hand, which is the most that a server publishes.
 *
 * @param cluster empty until the first time
 */
public record Approval(String cluster, List<String> shares, List<String> included) {
    public static Approval of(Marks marks) {
        return new Approval(
                marks.setting("cluster"),
                marks.setting("shares").lines().toList(),
                marks.setting("included").lines().toList());
    }

    /** For a run by hand with these settings. */
    public static Approval of(TeamSettings settings) {
        return new Approval(
                settings.address(),
                settings.shares(),
                settings.included().stream().map(Labelled::label).toList());
    }

    public boolean isFor(TeamSettings settings) {
        return cluster.equals(settings.address());
    }

    boolean covers(Approval other) {
        return cluster.equals(other.cluster)
                && shares.containsAll(other.shares)
                && included.containsAll(other.included);
    }

    void save(Marks marks) {
        marks.set("cluster", cluster);
        marks.set("shares", String.join("\n", shares));
        marks.set("included", String.join("\n", included));
        marks.commit();
    }
}
