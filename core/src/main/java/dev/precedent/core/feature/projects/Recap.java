package dev.precedent.core.feature.projects;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.precedent.core.feature.activity.Delivery;
import dev.precedent.core.model.Ref;
import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done, by project and day. Projects with the most work come first, and days in order.
 *
 * @param scriptedRuns the number of scripted sessions that are left out, since they changed nothing
 */
public record Recap(
        @Nullable Instant since,
        @Nullable Instant until,
        List<ProjectDays> projects,
        int sessions,
        int scriptedRuns,
        boolean timedOut)
        implements Result {
    /** The name and repository are null for sessions that record no folder. */
    public record ProjectDays(
            @Nullable String name, @Nullable String repository, List<Day> days) {}

    /** The date is null for sessions that record no time. */
    public record Day(
            @Nullable String date, List<Request> requests, List<Commit> commits, List<PullRequest> pullRequests) {}

    /**
     * A request, with the short prompts that followed it up.
     *
     * @param outcome the start of the reply that reported on the work; null if there was none
     * @param filesEdited how many files were changed for it
     * @param weight how much work it was, for choosing what to show
     */
    public record Request(
            Ref ref,
            String agent,
            String text,
            @Nullable Quote outcome,
            int filesEdited,
            @JsonIgnore int weight) {}

    public record Quote(Ref ref, String text) {}

    public record Commit(Ref ref, @Nullable String hash, String subject) {}

    /** A pull request, whose name is as in {@code shop#12}. */
    public record PullRequest(
            Ref ref,
            Delivery.Kind action,
            String name,
            @Nullable String url,
            @Nullable String title) {}

    @Override
    public boolean found() {
        return !projects.isEmpty();
    }
}
