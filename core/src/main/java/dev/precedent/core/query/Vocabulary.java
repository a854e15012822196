package dev.precedent.core.query;

import dev.precedent.core.history.Queries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/** Which terms an index holds. Most of a word's forms are in none, and a search builds its queries several times. */
public final class Vocabulary {
    private final IndexReader reader;
    private final Map<String, List<TermsEnum>> dictionaries = new HashMap<>();
    private final Map<Term, Boolean> known = new HashMap<>();

    public Vocabulary(IndexReader reader) {
        this.reader = reader;
    }

    boolean has(Term term) {
        Boolean present = known.get(term);
        if (present == null) {
            present = lookUp(term);
            known.put(term, present);
        }
        return present;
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

    private boolean lookUp(Term term) {
        try {
            for (TermsEnum terms : dictionary(term.field())) {
                if (terms.seekExact(term.bytes())) {
                    return true;
                }
            }
            return false;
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
