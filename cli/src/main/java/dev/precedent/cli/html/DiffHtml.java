package dev.precedent.cli.html;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.precedent.core.feature.activity.Edit;
import java.util.List;

/** Renders a call's edits as diffs, and counts their lines. */
final class DiffHtml {
    /** Comparing takes quadratic time at worst, so a longer replacement is shown as all removed and all added. */
    private static final int MAX_COMPARED_LINES = 2000;

    private final StringBuilder html = new StringBuilder();
    private int added;
    private int removed;

    DiffHtml(List<Edit> edits) {
        String path = null;
        for (Edit edit : edits) {
            html.append("<figure class=\"diff\">");
            if (!edit.path().equals(path)) {
                path = edit.path();
                html.append("<figcaption>").append(Html.escape(path)).append("</figcaption>");
            }
            html.append("<pre>");
            compare(edit.before().lines().toList(), edit.after().lines().toList());
            html.append("</pre></figure>");
        }
    }

    private void compare(List<String> before, List<String> after) {
        if (Math.max(before.size(), after.size()) > MAX_COMPARED_LINES) {
            replace(before, after);
            return;
        }
        int next = 0;
        for (AbstractDelta<String> change : DiffUtils.diff(before, after).getDeltas()) {
            lines("span", before.subList(next, change.getSource().getPosition()));
            replace(change.getSource().getLines(), change.getTarget().getLines());
            next = change.getSource().getPosition() + change.getSource().size();
        }
        lines("span", before.subList(next, before.size()));
    }

    private void replace(List<String> before, List<String> after) {
        lines("del", before);
        lines("ins", after);
        removed += before.size();
        added += after.size();
    }

    private void lines(String tag, List<String> lines) {
        lines.forEach(line -> html.append('<')
                .append(tag)
                .append('>')
                .append(Html.escape(line))
                .append("\n</")
                .append(tag)
                .append('>'));
    }

    String diffs() {
        return html.toString();
    }

    String counts() {
        return "<span class=\"counts\"><ins>+%s</ins> <del>−%s</del></span>".formatted(added, removed);
    }

    int changedLines() {
        return added + removed;
    }
}
