package dev.precedent.core.feature.blame;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.Result;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that wrote some lines or a commit, strongest first.
 *
 * @param target the file and lines, or the commit's short hash and subject
 * @param lines how many lines were asked about; for a commit, how many it added
 * @param commits for a file, the commits that last changed the lines for which no session was found
 */
public record Blame(String target, int lines, List<Origin> origins, List<String> commits, boolean timedOut)
        implements Result {
    public enum Confidence implements Labelled {
        CERTAIN,
        LIKELY
    }

    public enum Evidence implements Labelled {
        WRITTEN_LINES,
        REMOVED_LINES,
        COMMIT_HASH,
        COMMIT_MESSAGE
    }

    /**
     * One session's part.
     *
     * @param session the agent's own id
     * @param lines the ranges that it wrote in the first of its files
     * @param files that of the edit first
     * @param edit the call that wrote most or, if it wrote nothing, the one that made the commit
     * @param request null if no prompt was recorded
     * @param reason null if nobody gave one
     */
    public record Origin(
            String session,
            SourceKey sessionKey,
            String agent,
            @Nullable String title,
            Confidence confidence,
            List<Evidence> evidence,
            List<List<Integer>> lines,
            List<FileLines> files,
            Edit edit,
            @Nullable Quote request,
            @Nullable Quote reason) {}

    /** Each range is a first and a last line, counted from 1. */
    public record FileLines(String path, List<List<Integer>> lines) {
        public int count() {
            return lines.stream()
                    .mapToInt(range -> range.getLast() - range.getFirst() + 1)
                    .sum();
        }
    }

    /** The text is the most distinctive line that it wrote, as the file has it; null if it wrote none. */
    public record Edit(
            Ref ref,
            @Nullable Instant time,
            String tool,
            @Nullable String text) {}

    public record Quote(Ref ref, String text) {}

    @Override
    public boolean found() {
        return !origins.isEmpty();
    }
}
