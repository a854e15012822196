package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.query.SecretFilter;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Entry;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.queries.spans.SpanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/**
 * Loads the entries in which a query's terms may be masked, and excludes those that match only in masked text.
 *
 * <p>The index lists the terms that the default redactor masks. With a stricter redactor, every match is loaded if
 * there are few, as there are for a secret.
 */
public record MaskedMatchFilter(History history, Redactor redactor) implements SecretFilter {
    private static final int MAX_LOADED = 200;

    @Override
    public Query apply(Query query, Query masked, List<SpanQuery> needed) {
        try {
            BitSet suspects = redactor.masksNothing() ? new BitSet() : suspects(query, masked);
            if (suspects.isEmpty()) {
                return query;
            }
            Highlighter highlighter = new Highlighter(
                    needed.stream()
                            .map(spans -> new Highlighter.Target(spans, 1, ""))
                            .toList(),
                    redactor);
            List<BytesRef> excluded = new ArrayList<>();
            for (EntryRow row : EntryRow.of(history.reader(), suspects.stream().toArray())) {
                Entry entry = history.entries().load(row);
                List<Highlighter.Match> all = highlighter.matchesEvenIfMasked(entry.text());
                List<Highlighter.Match> shown = highlighter.withoutMasked(entry.text(), all);
                if (shown.size() < all.size() && !highlighter.matchesAll(shown)) {
                    excluded.add(Schema.id(entry.identity().key(), row.source()).bytes());
                }
            }
            return excluded.isEmpty() ? query : Queries.without(query, new TermInSetQuery(Schema.ID, excluded));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BitSet suspects(Query query, Query masked) throws IOException {
        if (!redactor.isWithinDefault()) {
            BitSet all = Queries.matches(history.searcher(), query, MAX_LOADED + 1);
            if (all.cardinality() <= MAX_LOADED) {
                return all;
            }
        }
        return Queries.matchesAny(history.searcher(), masked)
                ? Queries.matches(history.searcher(), Queries.filtered(query, List.of(masked)))
                : new BitSet();
    }
}
