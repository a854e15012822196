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

/** Which terms an index holds. Most of a word's forms are in none, and a search builds its queries several times. */
public final class Vocabulary {
    private final IndexReader reader;
    private final SecretFilter screen;
    private final Map<String, List<TermsEnum>> dictionaries = new HashMap<>();
    private final Map<Term, Integer> known = new HashMap<>();

    public Vocabulary(IndexReader reader, SecretFilter screen) {
        this.reader = reader;
        this.screen = screen;
    }

    SecretFilter screen() {
        return screen;
    }

    boolean has(Term term) {
        return frequency(term) > 0;
    }

    /** How many entries hold a term. */
    int frequency(Term term) {
        return known.computeIfAbsent(term, this::lookUp);
    }

    /** Up to so many terms of a field that start with a prefix. */
    List<String> startingWith(String field, String prefix, int most) {
        try {
            SortedSet<String> found = new TreeSet<>();
            BytesRef start = new BytesRef(prefix);
            for (TermsEnum terms : dictionary(field)) {
                BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
                for (int seen = 0;
                        term != null && StringHelper.startsWith(term, start) && seen < most;
                        seen++, term = terms.next()) {
                    found.add(term.utf8ToString());
                }
            }
            return found.stream().limit(most).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Query remembered(Query query) {
        return Queries.remembered(reader, query);
    }

    /** With the terms that it stands for in this index, so that they are found only once. */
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

    /** Kept for the whole question: a word's forms lie side by side, so each lookup finds its block already read. */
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
