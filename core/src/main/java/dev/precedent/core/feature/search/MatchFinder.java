package dev.precedent.core.feature.search;

import static dev.precedent.core.feature.search.query.HighlightQueries.FIELD;
import static java.util.Comparator.comparingInt;

import dev.precedent.core.feature.search.Highlighter.Match;
import dev.precedent.core.feature.search.query.HighlightAnalyzer;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.uhighlight.FieldHighlighter;
import org.apache.lucene.search.uhighlight.FieldOffsetStrategy;
import org.apache.lucene.search.uhighlight.MemoryIndexOffsetStrategy;
import org.apache.lucene.search.uhighlight.OffsetsEnum;
import org.apache.lucene.search.uhighlight.Passage;
import org.apache.lucene.search.uhighlight.PassageFormatter;
import org.apache.lucene.search.uhighlight.UHComponents;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;
import org.apache.lucene.search.uhighlight.WholeBreakIterator;
import org.apache.lucene.util.BytesRef;

/**
 * Finds matches with Lucene's highlighter. The whole text is one passage, because secrets must be masked before
 * anything is cut. Not thread-safe.
 */
final class MatchFinder extends UnifiedHighlighter {
    /** Per query and text. This is enough to choose a passage. */
    private static final int MAX_MATCHES = 5000;

    private final List<SpanQuery> queries;
    private final FieldHighlighter highlighter;

    MatchFinder(List<SpanQuery> queries) {
        super(builderWithoutSearcher(new HighlightAnalyzer()).withBreakIterator(WholeBreakIterator::new));
        this.queries = queries;
        // highlightWithoutSearcher would compile the terms into an automaton again for each text.
        Query all = new DisjunctionMaxQuery(queries, 0);
        highlighter = getFieldHighlighter(FIELD, all, extractTerms(all), 1);
    }

    /** Sorted by start. A match's target is the index of its query. */
    List<Match> find(String text) {
        try {
            // Lucene takes NUL for the separator between the values of a field.
            Object matches =
                    queries.isEmpty() ? null : highlighter.highlightFieldForDoc(null, 0, text.replace('\0', ' '));
            return matches == null ? List.of() : List.of((Match[]) matches);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A phrase's gap would count as unrecognized, and then every token of the text would be indexed. */
    @Override
    protected boolean hasUnrecognizedQuery(Predicate<String> fieldMatcher, Query query) {
        return false;
    }

    /** By default a phrase is reported as separate terms, with nothing to say which query matched. */
    @Override
    protected FieldOffsetStrategy getOffsetStrategy(OffsetSource source, UHComponents components) {
        return new MemoryIndexOffsetStrategy(components, getIndexAnalyzer()) {
            @Override
            protected void createOffsetsEnumsWeightMatcher(LeafReader reader, int doc, List<OffsetsEnum> offsets)
                    throws IOException {
                IndexSearcher memory = new IndexSearcher(reader);
                for (int i = 0; i < queries.size(); i++) {
                    // IndexSearcher.rewrite would reject a prefix that expands to many terms.
                    Matches matches = queries.get(i)
                            .rewrite(memory)
                            .createWeight(memory, ScoreMode.COMPLETE_NO_SCORES, 1)
                            .matches(reader.getContext(), doc);
                    if (matches != null) {
                        offsets.add(labelled(i, matches.getMatches(FIELD)));
                    }
                }
            }
        };
    }

    /** The label, which Lucene passes on as the matched term, is the query's index and the match's last position. */
    private static OffsetsEnum labelled(int query, MatchesIterator matches) {
        return new OffsetsEnum.OfMatchesIterator(
                matches,
                () -> new BytesRef(ByteBuffer.allocate(8)
                        .putInt(query)
                        .putInt(matches.endPosition())
                        .array()));
    }

    @Override
    protected PassageFormatter getFormatter(String field) {
        return new PassageFormatter() {
            @Override
            public Match[] format(Passage[] passages, String text) {
                Passage whole = passages[0];
                int[] counts = new int[queries.size()];
                // Of the matches with the same label, the last is the shortest.
                Map<BytesRef, Match> matches = new LinkedHashMap<>();
                for (int i = 0; i < whole.getNumMatches(); i++) {
                    BytesRef label = whole.getMatchTerms()[i];
                    int query = ByteBuffer.wrap(label.bytes).getInt();
                    if (matches.containsKey(label) || counts[query]++ < MAX_MATCHES) {
                        matches.put(
                                label, new Match(new Span(whole.getMatchStarts()[i], whole.getMatchEnds()[i]), query));
                    }
                }
                return matches.values().stream()
                        .sorted(comparingInt(match -> match.span().start()))
                        .toArray(Match[]::new);
            }
        };
    }
}
