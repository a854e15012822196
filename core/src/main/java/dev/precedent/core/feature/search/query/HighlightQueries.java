package dev.precedent.core.feature.search.query;

import static dev.precedent.core.feature.search.query.HighlightAnalyzer.STRIDE;

import dev.precedent.core.index.schema.Schema;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.spans.SpanMultiTermQueryWrapper;
import org.apache.lucene.queries.spans.SpanNearQuery;
import org.apache.lucene.queries.spans.SpanOrQuery;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.queries.spans.SpanTermQuery;
import org.apache.lucene.search.MultiTermQuery;

/** Builds span queries for the positions that {@link HighlightAnalyzer} assigns. */
public final class HighlightQueries {
    /** The field under which any text is highlighted, whichever field it is indexed in. */
    public static final String FIELD = Schema.CONVERSATION;

    private static final int GAP = STRIDE / 2;

    private HighlightQueries() {}

    public static SpanQuery term(String term) {
        return new SpanTermQuery(new Term(FIELD, term));
    }

    static SpanQuery anyTerm(Collection<String> terms) {
        return any(terms.stream().map(HighlightQueries::term).toList());
    }

    static SpanQuery any(List<SpanQuery> queries) {
        return queries.size() == 1 ? queries.getFirst() : new SpanOrQuery(queries.toArray(SpanQuery[]::new));
    }

    /** Matches every term that the query accepts, even if a search would use only the best few. */
    static SpanQuery expanded(MultiTermQuery query) {
        SpanMultiTermQueryWrapper<MultiTermQuery> wrapper = new SpanMultiTermQueryWrapper<>(query);
        wrapper.setRewriteMethod(SpanMultiTermQueryWrapper.SCORING_SPAN_QUERY_REWRITE);
        return wrapper;
    }

    /** Matches consecutive words. The gaps move each clause to a later word; the slop is too small to skip one. */
    static SpanQuery phrase(List<SpanQuery> words) {
        SpanNearQuery.Builder phrase = SpanNearQuery.newOrderedNearQuery(FIELD).addClause(words.getFirst());
        words.stream().skip(1).forEach(word -> phrase.addGap(GAP).addClause(word));
        return words.size() == 1
                ? words.getFirst()
                : phrase.setSlop(words.size() * (GAP - 1)).build();
    }

    /** Matches two or more parts in order, each in the same word as the previous part or in the next word. */
    static SpanQuery parts(List<SpanQuery> parts) {
        SpanQuery head = parts.subList(0, parts.size() - 1).stream()
                .reduce(HighlightQueries::near)
                .orElseThrow();
        // A span ends at the first occurrence of its last part, so one in the next word needs a clause of its own.
        return any(List.of(near(head, parts.getLast()), phrase(List.of(head, parts.getLast()))));
    }

    private static SpanQuery near(SpanQuery first, SpanQuery second) {
        return new SpanNearQuery(new SpanQuery[] {first, second}, STRIDE + GAP, true);
    }
}
