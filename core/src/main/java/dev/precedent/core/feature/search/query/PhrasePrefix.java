package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** A phrase whose last word is a prefix, such as {@code src/pay*}. */
public final class PhrasePrefix extends Query {
    private static final int MAX_EXPANSIONS = 16_384;

    private final String field;
    private final List<TermPosition> positions;
    private final String prefix;

    PhrasePrefix(String field, List<TermPosition> positions, String prefix) {
        this.field = field;
        this.positions = positions;
        this.prefix = prefix;
    }

    public Term prefix() {
        return new Term(field, prefix);
    }

    /** The spellings of each word before the prefix. */
    public List<Set<String>> words() {
        return positions.subList(0, positions.size() - 1).stream()
                .map(position -> position.spellings().keySet())
                .toList();
    }

    @Override
    public Query rewrite(IndexSearcher searcher) throws IOException {
        List<Term> expansions = new ArrayList<>();
        Terms all = MultiTerms.getTerms(searcher.getIndexReader(), field);
        TermsEnum terms = all == null ? TermsEnum.EMPTY : all.iterator();
        BytesRef start = new BytesRef(prefix);
        BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
        for (; term != null && StringHelper.startsWith(term, start); term = terms.next()) {
            expansions.add(new Term(field, term));
            if (expansions.size() > MAX_EXPANSIONS) {
                throw new IndexSearcher.TooManyClauses();
            }
        }
        if (expansions.isEmpty()) {
            return Queries.any(List.of());
        }
        MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder();
        for (Set<String> spellings : words()) {
            phrase.add(spellings.stream().map(word -> new Term(field, word)).toArray(Term[]::new));
        }
        return phrase.add(expansions.toArray(Term[]::new)).build();
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public String toString(String defaultField) {
        return positions + prefix + "*";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PhrasePrefix that
                && field.equals(that.field)
                && positions.equals(that.positions)
                && prefix.equals(that.prefix);
    }

    @Override
    public int hashCode() {
        return Objects.hash(field, positions, prefix);
    }
}
