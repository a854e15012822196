package dev.precedent.indexer.team.publish;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamSettings;
import java.util.List;

/**
 * What the user last published by hand, which is the most that a server publishes.
 *
 * @param cluster empty until the first time
 * @param strict stays on once it has been asked for, so that no later run reveals what an earlier one masked
 */
public record Approval(String cluster, List<String> shares, List<String> included, boolean strict) {
    public static Approval of(Marks marks) {
        return new Approval(
                marks.setting("cluster"),
                marks.setting("shares").lines().toList(),
                marks.setting("included").lines().toList(),
                !marks.setting("strict").isEmpty());
    }

    /** After a run by hand with these settings. */
    public Approval renewed(TeamSettings settings, RedactionMode mode) {
        return new Approval(
                settings.address(),
                settings.shares(),
                settings.included().stream().map(Labelled::label).toList(),
                strict || mode == RedactionMode.STRICT);
    }

    public boolean covers(TeamSettings settings) {
        return cluster.equals(settings.address());
    }

    Masking masking(Configuration configuration) {
        return Masking.of(
                strict ? RedactionMode.STRICT : RedactionMode.CAUTIOUS,
                configuration.redactPatterns(),
                configuration.team().included().stream()
                        .filter(content -> included.contains(content.label()))
                        .toList());
    }

    void save(Marks marks) {
        marks.set("cluster", cluster);
        marks.set("shares", String.join("\n", shares));
        marks.set("included", String.join("\n", included));
        marks.set("strict", strict ? "on" : "");
        marks.commit();
    }
}
