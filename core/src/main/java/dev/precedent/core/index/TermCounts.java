package dev.precedent.core.index;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;

/**
 * Counts entries that are not in a snapshot. Without them, a query's words would seem common among entries that were fetched for having them.
 *
 * @param terms how many entries have each term
 */
public record TermCounts(Map<Term, Long> terms, Map<String, FieldCounts> fields) {
    public static final TermCounts NONE = new TermCounts(Map.of(), Map.of());

    /** How many entries have text in a field, and how many terms that has in all. */
    public record FieldCounts(long entries, long length) {}

    public long entriesWith(Term term) {
        return terms.getOrDefault(term, 0L);
    }

    public FieldCounts of(String field) {
        return fields.getOrDefault(field, new FieldCounts(0, 0));
    }

    /** What is left when the entries of a reader are taken away. */
    public TermCounts without(IndexReader reader) throws IOException {
        Map<String, FieldCounts> restOfFields = new HashMap<>();
        for (Map.Entry<String, FieldCounts> field : fields.entrySet()) {
            long entries = Math.max(0, field.getValue().entries() - reader.getDocCount(field.getKey()));
            restOfFields.put(
                    field.getKey(),
                    new FieldCounts(
                            entries,
                            Math.max(entries, field.getValue().length() - reader.getSumTotalTermFreq(field.getKey()))));
        }
        TermCounts rest = new TermCounts(new HashMap<>(), restOfFields);
        for (Map.Entry<Term, Long> term : terms.entrySet()) {
            rest.terms.put(
                    term.getKey(),
                    Math.clamp(
                            term.getValue() - reader.docFreq(term.getKey()),
                            0,
                            rest.of(term.getKey().field()).entries()));
        }
        return rest;
    }

    CollectionStatistics addedTo(CollectionStatistics own) {
        FieldCounts more = of(own.field());
        return new CollectionStatistics(
                own.field(),
                own.maxDoc() + more.entries(),
                own.docCount() + more.entries(),
                own.sumTotalTermFreq() + more.length(),
                own.sumDocFreq() + more.entries());
    }
}
