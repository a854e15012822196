package dev.precedent.indexer.store.index.invert;

import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A field's terms, with only what a merge needs: iteration, but no statistics or seeking. */
final class SortedTerms extends Terms {
    private final TermNumbers terms;
    private final int count;
    private final int[] order;
    private final SortedPostings postings;

    SortedTerms(FieldWords words) {
        terms = words.terms;
        count = terms.size();
        postings = new SortedPostings(words);
        order = terms.sorted();
    }

    @Override
    public TermsEnum iterator() {
        return new FilterLeafReader.FilterTermsEnum(TermsEnum.EMPTY) {
            private final BytesRef term = new BytesRef();
            private int at = -1;

            @Override
            public @Nullable BytesRef next() {
                return ++at < count ? terms.term(order[at], term) : null;
            }

            @Override
            public BytesRef term() {
                return term;
            }

            @Override
            public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) {
                return postings.of(order[at]);
            }
        };
    }

    @Override
    public long size() {
        return count;
    }

    @Override
    public long getSumTotalTermFreq() {
        throw new UnsupportedOperationException();
    }

    @Override
    public long getSumDocFreq() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getDocCount() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean hasFreqs() {
        return true;
    }

    @Override
    public boolean hasOffsets() {
        return false;
    }

    @Override
    public boolean hasPositions() {
        return true;
    }

    @Override
    public boolean hasPayloads() {
        return false;
    }
}
