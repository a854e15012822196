package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Coverage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Formats the summary of a result: what was found, which words were not, and what was hidden. */
final class SummaryLine {
    static final String TIMED_OUT_EMPTY = "timed out before anything was found; allow more with --timeout";

    private SummaryLine() {}

    /** The first line. Words that occur nowhere come first, since they affect how the rest should be read. */
    static String of(Map<String, List<String>> missing, @Nullable String found, boolean timedOut, Coverage coverage) {
        String where = where(coverage);
        if (timedOut) {
            return found == null ? TIMED_OUT_EMPTY : withTimeout(found, true);
        }
        String near = missing.values().stream().flatMap(List::stream).distinct().collect(joining(", "));
        String absent = missing.isEmpty()
                ? ""
                : quoted(missing.keySet())
                        + (missing.size() == 1 ? " occurs" : " occur") + " nowhere" + where
                        + (near.isEmpty() ? "" : " (near spellings: " + near + ")") + "; ";
        return absent + (found == null ? "no match" + where : found);
    }

    /** Puts a warning before what was found, if time ran out. */
    static String withTimeout(String found, boolean timedOut) {
        return timedOut ? "timed out, so some may be missing: " + found : found;
    }

    /** Qualifies a claim that nothing was found, unless everything was searched. */
    static String where(Coverage coverage) {
        return coverage.complete() ? "" : " in what was searched";
    }

    /** The start of the first line, if a word's spelling was corrected. */
    static String corrections(Map<String, String> corrections) {
        return corrections.entrySet().stream()
                .map(word -> "\"" + word.getKey() + "\" occurs nowhere, so it was corrected to \"" + word.getValue()
                        + "\"; ")
                .collect(joining());
    }

    static String quoted(Collection<String> words) {
        return words.stream().map(word -> "\"" + word + "\"").collect(joining(", "));
    }

    /** The end of the coverage line. */
    static String hidden(SearchResult.Hidden hidden) {
        StringJoiner parts = new StringJoiner(", ", " | hidden: ", "").setEmptyValue("");
        if (hidden.injected() > 0) {
            parts.add(hidden.injected() + " injected (--role system)");
        }
        if (hidden.copies() > 0) {
            parts.add(Amounts.count(hidden.copies(), "copy"));
        }
        if (hidden.selfCalls() > 0) {
            parts.add(hidden.selfCalls() + " in Precedent's own calls");
        }
        if (hidden.own() > 0) {
            parts.add(hidden.own() + " in this session's recent turns (--include-current)");
        }
        return parts.toString();
    }
}
