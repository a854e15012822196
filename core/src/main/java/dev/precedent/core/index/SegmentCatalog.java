package dev.precedent.core.index;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.schema.CatalogDocuments;
import dev.precedent.core.index.schema.CatalogDocuments.Stored;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FileStamp;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints and file stamps of one segment. Later commits can only delete some of them, so they are decoded once.
 *
 * @param live the segment's live documents in one snapshot; null if all are
 */
record SegmentCatalog(
        List<Stored<Checkpoint>> checkpoints,
        List<Stored<FileStamp>> stamps,
        @Nullable Bits live) {
    static final SegmentCatalog EMPTY = new SegmentCatalog(List.of(), List.of(), new Bits.MatchNoBits(0));

    /** @param earlier the same segment in an earlier snapshot */
    static SegmentCatalog of(LeafReader segment, @Nullable SegmentCatalog earlier) throws IOException {
        return earlier == null
                ? new SegmentCatalog(
                        CatalogDocuments.checkpoints(segment), CatalogDocuments.stamps(segment), segment.getLiveDocs())
                : new SegmentCatalog(earlier.checkpoints, earlier.stamps, segment.getLiveDocs());
    }

    /** The same for a segment in every commit, and in a view that hides some of its documents. */
    static Object keyOf(LeafReader segment) {
        return requireNonNull(FilterLeafReader.unwrap(segment).getCoreCacheHelper())
                .getKey();
    }

    /** Adds the live ones that the same segment lacks in another snapshot. */
    void addMissingFrom(SegmentCatalog other, List<Checkpoint> foundCheckpoints, List<FileStamp> foundStamps) {
        if (!Objects.equals(live, other.live)) {
            add(checkpoints, other, foundCheckpoints);
            add(stamps, other, foundStamps);
        }
    }

    private <T> void add(List<Stored<T>> stored, SegmentCatalog other, List<T> found) {
        for (Stored<T> one : stored) {
            if (has(one.document()) && !other.has(one.document())) {
                found.add(one.value());
            }
        }
    }

    private boolean has(int document) {
        return live == null || live.get(document);
    }
}
