package dev.precedent.core.feature.projects;

import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The projects, the latest first.
 *
 * @param withoutProject the number of sessions that record no folder
 */
public record ProjectList(List<Item> projects, int withoutProject) implements Result {
    public record Item(
            String name,
            String repository,
            List<String> folders,
            int sessions,
            @Nullable Instant last,
            List<String> agents) {}

    @Override
    public boolean found() {
        return !projects.isEmpty();
    }
}
