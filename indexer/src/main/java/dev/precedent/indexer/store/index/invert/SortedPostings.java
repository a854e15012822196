package dev.precedent.indexer.store.index.invert;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Iterates over the postings of one term at a time, from a field's sorted tokens. */
final class SortedPostings extends PostingsEnum {
    private static final int STRIDE_BITS = 6;

    private final int[] documents;

    /** Each document's first position, followed by the end of the last. */
    private final int[] starts;

    /** The document at every 64th position, as a starting point for lookups. */
    private final int[] strides;

    private final int[] ends;
    private final int[] positions;
    private int document;
    private int start;
    private int at;
    private int documentEnd;
    private int termEnd;

    SortedPostings(FieldWords words) {
        ends = new int[words.terms.size()];
        positions = words.positionsByTerm(ends);
        documents = Arrays.copyOf(words.documents.ints(), words.documents.length());
        starts = Arrays.copyOf(words.starts.ints(), documents.length + 1);
        starts[documents.length] = words.positions();
        strides = new int[(words.positions() >>> STRIDE_BITS) + 1];
        for (int index = 0, stride = 0; index < documents.length; index++) {
            while (stride << STRIDE_BITS < starts[index + 1]) {
                strides[stride++] = index;
            }
        }
    }

    SortedPostings of(int term) {
        document = -1;
        documentEnd = term == 0 ? 0 : ends[term - 1];
        termEnd = ends[term];
        return this;
    }

    @Override
    public int nextDoc() {
        at = documentEnd;
        if (at == termEnd) {
            document = NO_MORE_DOCS;
            return document;
        }
        int index = strides[positions[at] >>> STRIDE_BITS];
        while (starts[index + 1] <= positions[at]) {
            index++;
        }
        do {
            documentEnd++;
        } while (documentEnd < termEnd && positions[documentEnd] < starts[index + 1]);
        start = starts[index];
        document = documents[index];
        return document;
    }

    @Override
    public int docID() {
        return document;
    }

    @Override
    public int advance(int target) throws IOException {
        return slowAdvance(target);
    }

    @Override
    public long cost() {
        return (long) termEnd - at;
    }

    /** Valid only before the first {@link #nextPosition}, which is how a merge calls it. */
    @Override
    public int freq() {
        return documentEnd - at;
    }

    @Override
    public int nextPosition() {
        return positions[at++] - start;
    }

    @Override
    public int startOffset() {
        return -1;
    }

    @Override
    public int endOffset() {
        return -1;
    }

    @Override
    public @Nullable BytesRef getPayload() {
        return null;
    }
}
