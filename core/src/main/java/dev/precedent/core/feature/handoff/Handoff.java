package dev.precedent.core.feature.handoff;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.request.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the next agent needs to continue a session. It may hold far more text than is wanted: see {@link #atScale}.
 *
 * @param branch the git branch of the last step that records one
 * @param points in the order of their topics, and within a topic in the order in which to read them
 * @param outdated the topics whose points all come from before the latest request
 */
public record Handoff(
        SessionSummary session, @Nullable String branch, Stop stop, List<Point> points, Set<Topic> outdated)
        implements Result {
    /** The scale at which no point of a real session is shortened or left out. */
    public static final int FULL_SCALE = 1 << 24;

    /** A point with a smaller share is left out. */
    private static final int MIN_SHARE = 100;

    /** Added to each share, since a short message is worth more whole than two are in halves. */
    private static final int SLACK = 150;

    /** Shortens each point to about {@code scale} per cent of its weight, in characters. */
    public Handoff atScale(int scale) {
        List<Point> kept = new ArrayList<>();
        for (Point point : points) {
            long share = (long) point.weight() * scale / 100;
            if (share >= MIN_SHARE) {
                kept.add(point.shortened(share + SLACK));
            }
        }
        return new Handoff(session, branch, stop, kept, outdated);
    }

    public List<Point> about(Topic topic) {
        return points.stream().filter(point -> point.topic() == topic).toList();
    }
}
