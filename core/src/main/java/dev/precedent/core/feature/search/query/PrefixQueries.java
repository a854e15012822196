package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Builds queries for {@code prefix*}. Every term with the prefix matches, not only the most frequent. */
final class PrefixQueries {
    private static final int MAX_EXPANSIONS = 16_384;

    private PrefixQueries() {}

    static Query query(String field, List<TermPosition> positions, Vocabulary vocabulary) {
        List<Query> prefixes = new ArrayList<>();
        for (String spelling : positions.getLast().spellings().keySet()) {
            prefixes.add(
                    positions.size() == 1
                            ? new PrefixQuery(new Term(field, spelling))
                            : new PhrasePrefix(field, positions, spelling));
        }
        if (positions.size() > 1) {
            return Queries.any(prefixes);
        }
        // The full expansion has a constant score, so up to 32 of its terms supply the score.
        Term prefix = new Term(field, positions.getLast().word());
        Query scored = new PrefixQuery(prefix, new MultiTermQuery.TopTermsBlendedFreqScoringRewrite(32));
        return Queries.preferring(vocabulary.cached(Queries.any(prefixes)), List.of(vocabulary.rewritten(scored)));
    }

    /** A phrase whose last word is a prefix, such as {@code src/pay*}. */
    private static final class PhrasePrefix extends Query {
        private final String field;
        private final List<TermPosition> positions;
        private final String prefix;

        PhrasePrefix(String field, List<TermPosition> positions, String prefix) {
            this.field = field;
            this.positions = positions;
            this.prefix = prefix;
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
            for (TermPosition slot : positions.subList(0, positions.size() - 1)) {
                phrase.add(slot.spellings().keySet().stream()
                        .map(word -> new Term(field, word))
                        .toArray(Term[]::new));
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
}
