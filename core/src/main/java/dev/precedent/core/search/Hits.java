package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.schema.Row;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.util.List;

/** Makes hits of candidates: loads their text, cuts the passage and names the copies. */
final class Hits {
    private static final int REPLY = 150;
    private static final int MOST_COPIES = 50;

    private final History history;
    private final Excerpts excerpts;
    private final Highlighter highlighter;
    private final Replies replies;
    private final boolean strict;
    private final int length;
    private boolean allHoldEveryWord = true;

    Hits(History history, Excerpts excerpts, Highlighter highlighter, Replies replies, boolean strict, int length) {
        this.replies = replies;
        this.length = length;
        this.history = history;
        this.excerpts = excerpts;
        this.highlighter = highlighter;
        this.strict = strict;
    }

    Hit of(Candidate candidate, String cursor, boolean withReply) throws IOException {
        Entry entry = history.entries().load(candidate.row());
        String text = entry.text();
        List<Highlighter.Match> matches = highlighter.matches(text);
        allHoldEveryWord &= strict || highlighter.holdsAll(matches);
        List<Span> stretches = highlighter.passage(text, matches, length, strict);
        if (excerpts.isPlainText(entry.place().source())) {
            stretches = stretches.stream()
                    .map(stretch -> fromLineOfMatch(text, stretch, matches))
                    .toList();
        }
        Excerpt excerpt = excerpts.of(entry, stretches, Highlighter.marks(text, matches), copies(candidate.row()));
        Row reply = withReply ? replies.after(candidate.row()) : null;
        return new Hit(
                excerpt,
                reply == null ? null : excerpts.opening(history.entries().load(reply), REPLY),
                candidate.score(),
                candidate.signals(),
                cursor);
    }

    boolean allHoldEveryWord() {
        return allHoldEveryWord;
    }

    /** A ref into plain text names the line on which the passage starts, and that must be the line of the match. */
    private static Span fromLineOfMatch(String text, Span stretch, List<Highlighter.Match> matches) {
        for (Highlighter.Match match : matches) {
            if (match.span().start() >= stretch.start()) {
                return new Span(
                        Math.clamp(text.lastIndexOf('\n', match.span().start()) + 1, stretch.start(), stretch.end()),
                        stretch.end());
            }
        }
        return stretch;
    }

    private List<Ref> copies(Row row) throws IOException {
        return history.entries().copiesOf(row, MOST_COPIES).stream()
                .filter(copy ->
                        copy.document() != row.document() && !history.catalog().isReplaced(copy.source()))
                .sorted(new Originality(history))
                .map(Row::ref)
                .toList();
    }
}
