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

/** Queries for {@code prefix*}. However many terms begin so, all of them match. */
final class PrefixQueries {
    private static final int MOST_ENDINGS = 16_384;

    private PrefixQueries() {}

    static Query query(String field, List<TermPosition> slots, Vocabulary vocabulary) {
        List<Query> starts = new ArrayList<>();
        for (String spelling : slots.getLast().spellings().keySet()) {
            starts.add(
                    slots.size() == 1
                            ? new PrefixQuery(new Term(field, spelling))
                            : new PhrasePrefix(field, slots, spelling));
        }
        if (slots.size() > 1) {
            return Queries.any(starts);
        }
        // Matching so many terms gives no score, so the commonest few supply one.
        Term prefix = new Term(field, slots.getLast().word());
        Query scored = new PrefixQuery(prefix, new MultiTermQuery.TopTermsBlendedFreqScoringRewrite(32));
        return Queries.preferring(vocabulary.remembered(Queries.any(starts)), List.of(vocabulary.rewritten(scored)));
    }

    /** Words in a row, of which the last is a prefix: {@code src/pay*}. */
    private static final class PhrasePrefix extends Query {
        private final String field;
        private final List<TermPosition> slots;
        private final String prefix;

        PhrasePrefix(String field, List<TermPosition> slots, String prefix) {
            this.field = field;
            this.slots = slots;
            this.prefix = prefix;
        }

        @Override
        public Query rewrite(IndexSearcher searcher) throws IOException {
            List<Term> endings = new ArrayList<>();
            Terms all = MultiTerms.getTerms(searcher.getIndexReader(), field);
            TermsEnum terms = all == null ? TermsEnum.EMPTY : all.iterator();
            BytesRef start = new BytesRef(prefix);
            BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (; term != null && StringHelper.startsWith(term, start); term = terms.next()) {
                endings.add(new Term(field, term));
                if (endings.size() > MOST_ENDINGS) {
                    throw new IndexSearcher.TooManyClauses();
                }
            }
            if (endings.isEmpty()) {
                return Queries.any(List.of());
            }
            MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder();
            for (TermPosition slot : slots.subList(0, slots.size() - 1)) {
                phrase.add(slot.spellings().keySet().stream()
                        .map(word -> new Term(field, word))
                        .toArray(Term[]::new));
            }
            return phrase.add(endings.toArray(Term[]::new)).build();
        }

        @Override
        public void visit(QueryVisitor visitor) {
            visitor.visitLeaf(this);
        }

        @Override
        public String toString(String defaultField) {
            return slots + prefix + "*";
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof PhrasePrefix that
                    && field.equals(that.field)
                    && slots.equals(that.slots)
                    && prefix.equals(that.prefix);
        }

        @Override
        public int hashCode() {
            return Objects.hash(field, slots, prefix);
        }
    }
}
