package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.model.RecordedPaths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One replacement in a file. A line that is on both sides is context, which the hunk neither wrote nor removed. */
final class Hunk {
    private final String path;
    private final Edit.Kind kind;
    private final Code before;
    private final Code after;
    private final BitSet written = new BitSet();
    private final List<String> removed = new ArrayList<>();

    Hunk(String path, Edit.Kind kind, String before, String after) {
        this(path, kind, new Code(Code.lines(before)), new Code(Code.lines(after)));
    }

    private Hunk(String path, Edit.Kind kind, Code before, Code after) {
        this.path = path;
        this.kind = kind;
        this.before = before;
        this.after = after;
        compare(before.keys(), after.keys());
    }

    /** Resolves a relative path against the folder, if that is known. */
    Hunk in(@Nullable String folder) {
        return folder == null ? this : new Hunk(RecordedPaths.resolve(folder, path), kind, before, after);
    }

    static Hunk of(Edit edit) {
        return new Hunk(edit.path(), edit.kind(), edit.before(), edit.after());
    }

    private void compare(List<String> old, List<String> now) {
        if (old.size() != now.size() && before.text().equals(after.text())) {
            // It only moved line breaks.
            return;
        }
        int shorter = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shorter && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        removed.addAll(old.subList(head, old.size() - tail));
        for (int line = head; line < now.size() - tail; line++) {
            written.set(
                    line, !removed.remove(now.get(line)) && !after.line(line).isBlank());
        }
    }

    /** As it was recorded; it may be relative. */
    String path() {
        return path;
    }

    Edit.Kind kind() {
        return kind;
    }

    Code before() {
        return before;
    }

    Code after() {
        return after;
    }

    /** The lines of {@link #after} that are new. */
    BitSet written() {
        return written;
    }

    /** The {@linkplain Code#key keys} of the lines that it removed. */
    List<String> removed() {
        return removed;
    }
}
