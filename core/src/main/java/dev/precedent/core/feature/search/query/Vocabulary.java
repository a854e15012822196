package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** Caches term lookups for one search, so that queries can omit absent word forms. Not thread-safe. */
public final class Vocabulary {
    private final IndexReader reader;
    private final SecretFilter secretFilter;
    private final Map<String, List<TermsEnum>> dictionaries = new HashMap<>();
    private final Map<Term, Integer> frequencies = new HashMap<>();

    public Vocabulary(IndexReader reader, SecretFilter secretFilter) {
        this.reader = reader;
        this.secretFilter = secretFilter;
    }

    SecretFilter secretFilter() {
        return secretFilter;
    }

    boolean has(Term term) {
        return frequency(term) > 0;
    }

    int frequency(Term term) {
        return frequencies.computeIfAbsent(term, this::lookUp);
    }

    List<String> startingWith(String field, String prefix, int limit) {
        try {
            SortedSet<String> found = new TreeSet<>();
            BytesRef start = new BytesRef(prefix);
            for (TermsEnum terms : dictionary(field)) {
                BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
                for (int seen = 0;
                        term != null && StringHelper.startsWith(term, start) && seen < limit;
                        seen++, term = terms.next()) {
                    found.add(term.utf8ToString());
                }
            }
            return found.stream().limit(limit).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Query cached(Query query) {
        return Queries.cached(reader, query);
    }

    /** Rewrites the query now, so that its terms are expanded only once. */
    Query rewritten(Query query) {
        try {
            return new IndexSearcher(reader).rewrite(query);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int lookUp(Term term) {
        try {
            int frequency = 0;
            for (TermsEnum terms : dictionary(term.field())) {
                frequency += terms.seekExact(term.bytes()) ? terms.docFreq() : 0;
            }
            return frequency;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reused because a word's forms are adjacent in the dictionary, so their block is already loaded. */
    private List<TermsEnum> dictionary(String field) throws IOException {
        List<TermsEnum> dictionary = dictionaries.get(field);
        if (dictionary == null) {
            dictionary = new ArrayList<>();
            for (LeafReaderContext segment : reader.leaves()) {
                dictionary.add(Terms.getTerms(segment.reader(), field).iterator());
            }
            dictionaries.put(field, dictionary);
        }
        return dictionary;
    }
}
