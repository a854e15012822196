package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.activity.Edit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the lines of a file that a hunk wrote or removed. */
record LineMatcher(TargetFile file, Hunk hunk) {
    /** How many characters of the surrounding code are compared on either side. */
    static final int MAX_CONTEXT = 80;

    /** The shortest agreement that holds a whole token. */
    private static final int ONE_TOKEN = 2;

    private static final int MIN_FRAGMENT_LETTERS = 6;

    /**
     * @param line counted from 0, among the file's lines or among the removed ones
     * @param weight how distinctive the matched text is, from 0 to 1
     * @param context how many characters around it agree too
     */
    record Match(Kind kind, int line, double weight, int context) {}

    enum Kind {
        WHOLE_LINE,
        PART_OF_LINE,
        REMOVED_LINE
    }

    List<Match> matches() {
        Map<Integer, Match> written = new TreeMap<>();
        Set<String> tokens = new HashSet<>(List.of(hunk.after().text().split(" ", -1)));
        for (int line : file.commits().keySet()) {
            String wanted = file.code().line(line);
            if (tokens.containsAll(List.of(wanted.split(" ", -1))) && Code.letters(wanted) > 0) {
                wholeLine(line).ifPresent(match -> written.put(line, match));
            }
        }
        fragments().forEach(match -> written.putIfAbsent(match.line(), match));
        List<Match> matches = new ArrayList<>(written.values());
        // If the replacement is not in the file, this was another change of the same lines.
        if (!written.isEmpty() || hunk.written().isEmpty()) {
            matches.addAll(removedLines());
        }
        return matches;
    }

    /** Of the places where the hunk has the line, takes the one whose surroundings agree best. It may be context. */
    private Optional<Match> wholeLine(int line) {
        Code after = hunk.after();
        String wanted = file.code().line(line);
        int best = -1;
        boolean isWritten = false;
        for (int start = after.text().indexOf(wanted);
                start >= 0 && best < 2 * MAX_CONTEXT;
                start = after.text().indexOf(wanted, start + 1)) {
            int end = start + wanted.length() - 1;
            int left = agreement(file.code().start(line), start, -1);
            int right = agreement(file.code().start(line + 1), end, 1);
            int first = after.lineAt(start);
            // Where a formatter broke the line, the rest of it must be in the file too.
            boolean fits = (after.isLineBreak(start)
                            ? after.isComment(first) == file.code().isComment(line)
                            : left >= ONE_TOKEN)
                    && (after.isLineBreak(end) || right >= ONE_TOKEN);
            if (fits && left + right > best) {
                best = left + right;
                isWritten = isNew(first, after.lineAt(end - 1), wanted);
            }
        }
        return isWritten ? Optional.of(new Match(Kind.WHOLE_LINE, line, file.weight(line), best)) : Optional.empty();
    }

    /** Whether the hunk wrote some of these lines of its own, and did not only wrap or join them. */
    private boolean isNew(int first, int last, String wanted) {
        Code after = hunk.after();
        String text = after.text().substring(after.start(first), after.start(last + 1) + 1);
        return !hunk.written().get(first, last + 1).isEmpty()
                && (after.line(first).equals(wanted) || !hunk.before().text().contains(text));
    }

    /** Counts the equal characters beyond two offsets, in one direction. */
    private int agreement(int inFile, int inHunk, int step) {
        String one = file.code().text();
        String other = hunk.after().text();
        int count = 0;
        while (count < MAX_CONTEXT
                && one.regionMatches(inFile + (count + 1) * step, other, inHunk + (count + 1) * step, 1)) {
            count++;
        }
        return count;
    }

    /** The first and last lines of a replaced text may be parts of lines. */
    private List<Match> fragments() {
        if (hunk.kind() != Edit.Kind.TEXT) {
            return List.of();
        }
        List<Match> matches = new ArrayList<>();
        Code code = file.code();
        for (int edge : hunk.written().stream()
                .filter(line -> line == 0 || line == hunk.after().size() - 1)
                .toArray()) {
            String fragment = hunk.after().line(edge);
            if (Code.letters(fragment) >= MIN_FRAGMENT_LETTERS
                    && !file.hasLine(hunk.after().key(edge))
                    && !hunk.before().text().contains(fragment)) {
                int[] holders = IntStream.range(0, code.size())
                        .filter(line -> code.line(line).contains(fragment))
                        .toArray();
                IntStream.of(holders)
                        .filter(file.commits()::containsKey)
                        .forEach(line -> matches.add(
                                new Match(Kind.PART_OF_LINE, line, TargetFile.weightOf(fragment) / holders.length, 0)));
            }
        }
        return matches;
    }

    private List<Match> removedLines() {
        Code removed = file.removed();
        Set<String> keys = new HashSet<>(hunk.removed());
        return IntStream.range(0, removed.size())
                .filter(line -> !file.hasLine(removed.key(line)) && keys.remove(removed.key(line)))
                .mapToObj(line -> new Match(Kind.REMOVED_LINE, line, TargetFile.weightOf(removed.line(line)) / 2, 0))
                .toList();
    }
}
