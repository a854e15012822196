package dev.precedent.core.index;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.util.InPlaceMergeSorter;

/**
 * Walks through a source's current entries from one of them. It reads the order of all, and the rows of only those
 * that are reached. Not thread-safe.
 */
public final class SourceRows {
    private static final int BLOCK = 64;

    private final IndexReader reader;
    private final int[] documents;
    private final long[] sortKeys;
    private final Map<Integer, List<EntryRow>> blocks = new HashMap<>();

    /** Takes the source's documents in ascending order. */
    SourceRows(IndexReader reader, int[] documents) throws IOException {
        this.reader = reader;
        this.documents = documents;
        sortKeys = new long[documents.length];
        NumericDocValues values = MultiDocValues.getNumericValues(reader, Schema.SORT_KEY);
        for (int index = 0; index < documents.length; index++) {
            sortKeys[index] = values.advanceExact(documents[index]) ? values.longValue() : 0;
        }
        sortByKey();
    }

    private void sortByKey() {
        new InPlaceMergeSorter() {
            @Override
            protected int compare(int one, int other) {
                return Long.compare(sortKeys[one], sortKeys[other]);
            }

            @Override
            protected void swap(int one, int other) {
                int document = documents[one];
                documents[one] = documents[other];
                documents[other] = document;
                long key = sortKeys[one];
                sortKeys[one] = sortKeys[other];
                sortKeys[other] = key;
            }
        }.sort(0, documents.length);
    }

    /** The nearest first. */
    public Stream<EntryRow> before(EntryRow row) {
        int index = Arrays.binarySearch(sortKeys, row.sortKey());
        return rows(IntStream.iterate((index < 0 ? -index - 1 : index) - 1, at -> at >= 0, at -> at - 1));
    }

    public Stream<EntryRow> after(EntryRow row) {
        int index = Arrays.binarySearch(sortKeys, row.sortKey());
        return rows(IntStream.range(index < 0 ? -index - 1 : index + 1, documents.length));
    }

    private Stream<EntryRow> rows(IntStream indexes) {
        return indexes.mapToObj(index ->
                        blocks.computeIfAbsent(index / BLOCK, this::load).get(index % BLOCK))
                .filter(row -> !row.superseded());
    }

    private List<EntryRow> load(int block) {
        int[] wanted = Arrays.copyOfRange(documents, block * BLOCK, Math.min(documents.length, (block + 1) * BLOCK));
        Arrays.sort(wanted);
        try {
            List<EntryRow> rows = EntryRow.of(reader, wanted);
            rows.sort(comparingLong(EntryRow::sortKey));
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
