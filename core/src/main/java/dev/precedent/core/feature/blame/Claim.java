package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.index.Session;
import java.util.regex.Pattern;

/**
 * An edit's match with one line of the target.
 *
 * @param commit the commit that added or removed the line
 */
record Claim(RecordedCall call, Hunk hunk, TargetFile file, LineMatcher.Match match, Commit commit, Relation relation) {
    /** Lines that unrelated code shares: imports, and the text of licences. */
    private static final Pattern BOILERPLATE = Pattern.compile(
            "(?i)^\\s*(?:import|from|using|use|package|require|#include|#!)\\b|^\\s*\"[\\w./-]+\"\\s*$|copyright|licen[cs]|warrant|all rights reserved");

    private static final double DISTINCTIVE = 0.6;

    /** A line of the target. Removed lines are counted apart from the others. */
    record Place(TargetFile file, int line, boolean removed) {}

    Place place() {
        return new Place(file, match.line(), isRemoval());
    }

    Session session() {
        return call.credited();
    }

    boolean isRemoval() {
        return match.kind() == LineMatcher.Kind.REMOVED_LINE;
    }

    /** Whether only an amend or a squash could have put it into the commit. */
    boolean isLate() {
        return commit.wasAuthoredBefore(call.time());
    }

    boolean isBoilerplate() {
        return !isRemoval()
                && BOILERPLATE.matcher(file.lines().get(match.line())).find();
    }

    /** From 0 to 1, which is a distinctive line of the same file, or a common one amid the right code. */
    double evidence() {
        double content = Math.min(1, match.weight() + match.context() / (2.0 * LineMatcher.MAX_CONTEXT));
        boolean tooWeak = relation.isWeak() && (isRemoval() || content < DISTINCTIVE);
        // Any two versions of a file share its header and imports.
        if (tooWeak || ((relation.isWeak() || hunk.kind() == Edit.Kind.FILE) && isBoilerplate())) {
            return 0;
        }
        return content * relation.factor() * (isLate() ? 0.5 : 1);
    }
}
