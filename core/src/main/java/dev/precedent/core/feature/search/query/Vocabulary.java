package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.TermCounts;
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
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** Caches term lookups for one search, so that queries can omit absent word forms. Not thread-safe. */
public final class Vocabulary {
    /** Leaves room for the sum over a word's forms and fields. */
    private static final int MAX_UNFETCHED = 1 << 25;

    private final IndexReader reader;
    private final SecretFilter secretFilter;
    private final TermCounts unfetched;
    private final boolean unknown;
    private final Map<String, List<TermsEnum>> dictionaries = new HashMap<>();
    private final Map<Term, Integer> frequencies = new HashMap<>();

    public Vocabulary(IndexReader reader, SecretFilter secretFilter) {
        this(reader, secretFilter, TermCounts.NONE, false);
    }

    /** Its frequencies include the team's entries that were not fetched. */
    public Vocabulary(History history, SecretFilter secretFilter) {
        this(history.reader(), secretFilter, history.catalog().unfetched(), false);
    }

    private Vocabulary(IndexReader reader, SecretFilter secretFilter, TermCounts unfetched, boolean unknown) {
        this.unfetched = unfetched;
        this.unknown = unknown;
        this.reader = reader;
        this.secretFilter = secretFilter;
    }

    /** For an index elsewhere, which may have any term and holds no secret. */
    public static Vocabulary unknown() throws IOException {
        return new Vocabulary(new MultiReader(), SecretFilter.NONE, TermCounts.NONE, true);
    }

    boolean isUnknown() {
        return unknown;
    }

    SecretFilter secretFilter() {
        return secretFilter;
    }

    boolean has(Term term) {
        return unknown || frequency(term) > 0;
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
        return unknown ? query : Queries.cached(reader, query);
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
            int frequency = (int) Math.min(unfetched.entriesWith(term), MAX_UNFETCHED);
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
