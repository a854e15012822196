package dev.precedent.indexer.store.index.invert;

import dev.precedent.core.text.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.IntsRefBuilder;

/**
 * Holds one field's tokens for all documents of a segment, in input order.
 *
 * <p>Positions continue across documents, so one int identifies both the document and the position in it.
 */
final class FieldWords {
    /** Paged, so that the token list grows without copying. */
    private static final int PAGE = 1 << 15;

    final TermNumbers terms = new TermNumbers();

    /** For each document with this field: its doc id, and its first position. */
    final IntsRefBuilder documents = new IntsRefBuilder();

    final IntsRefBuilder starts = new IntsRefBuilder();

    private final Tokenizer words = new Tokenizer();

    /** Each item is {@code termNumber << 1 | positionIncrement}. */
    private final List<int[]> pages = new ArrayList<>();

    private int[] page = new int[0];
    private int filled;
    private int positions;

    /** Documents must come in ascending order. */
    void add(int document, String text) {
        documents.append(document);
        starts.append(positions);
        for (words.reset(text); words.next(); ) {
            if (filled == page.length) {
                page = new int[PAGE];
                pages.add(page);
                filled = 0;
            }
            int step = words.kind() == Tokenizer.Kind.WORD ? 1 : 0;
            page[filled++] = terms.of(words.bytes()) << 1 | step;
            positions += step;
        }
    }

    /** The end position of the n-th document with this field. */
    int end(int index) {
        return index + 1 < starts.length() ? starts.intAt(index + 1) : positions;
    }

    int positions() {
        return positions;
    }

    /** Includes the memory that sorting will need. */
    long bytesUsed() {
        return 2L * Integer.BYTES * PAGE * pages.size() + terms.bytesUsed();
    }

    /**
     * Sorts the positions by term number, and frees the token list.
     *
     * @param ends receives, for each term, where its positions end in the result
     */
    int[] positionsByTerm(int[] ends) {
        for (int index = 0; index < pages.size(); index++) {
            count(pages.get(index), size(index), ends);
        }
        int total = 0;
        for (int term = 0; term < ends.length; term++) {
            int count = ends[term];
            ends[term] = total;
            total += count;
        }
        int[] sorted = new int[total];
        int position = -1;
        for (int index = 0; index < pages.size(); index++) {
            position = scatter(pages.get(index), size(index), position, ends, sorted);
        }
        pages.clear();
        return sorted;
    }

    private static void count(int[] items, int size, int[] counts) {
        for (int i = 0; i < size; i++) {
            counts[items[i] >>> 1]++;
        }
    }

    private static int scatter(int[] items, int size, int before, int[] next, int[] sorted) {
        int position = before;
        for (int i = 0; i < size; i++) {
            position += items[i] & 1;
            sorted[next[items[i] >>> 1]++] = position;
        }
        return position;
    }

    private int size(int index) {
        return index == pages.size() - 1 ? filled : PAGE;
    }
}
