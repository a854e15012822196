package dev.precedent.core.index;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Gives one request access to an index snapshot. Not thread-safe. */
public record History(IndexReader reader, Catalog catalog, Sessions sessions, EntryReader entries) {
    /** Lower than the default k1 of 1.2 and b of 0.75: repeated words in logs mean little, and good hits are long. */
    private static final Similarity SIMILARITY = new BM25Similarity(0.7f, 0.5f);

    public static History of(IndexReader reader, Catalog catalog, SliceResolver resolver) throws IOException {
        return new History(reader, catalog, catalog.sessions(), new EntryReader(reader, resolver));
    }

    /** Also knows the managed sessions. Their logs are read only if a request needs them. */
    public History with(IOSupplier<List<SessionLog>> logs) {
        return new History(
                reader,
                catalog,
                new Sessions(sessions, () -> {
                    try {
                        return ManagedSessions.of(logs.get(), this);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }),
                entries);
    }

    /** Who a session belongs to; null unless the query includes the team. */
    public @Nullable String ownerOf(Session session) {
        TeamOrigin origin = session.origin();
        TeamSessions team = catalog.team();
        return origin != null ? origin.owner() : team == null ? null : team.self();
    }

    public Checkpoint checkpoint(SourceKey source) {
        return requireNonNull(catalog.checkpoint(source), "an entry without a checkpoint");
    }

    /** Throws if the ref lies past the end of its source. */
    public void requireLine(Ref ref) {
        long last = checkpoint(ref.source()).position().lastLine();
        if (ref.line() > Math.max(1, last)) {
            throw PrecedentException.notFound(
                    "%s has no line %d; its last is %d.".formatted(ref.source(), ref.line(), last));
        }
    }

    /** Creates a searcher. Each request needs its own, since a timeout is set on the searcher. */
    public IndexSearcher searcher() {
        IndexSearcher searcher = new IndexSearcher(reader, Parallel.EXECUTOR) {
            @Override
            protected LeafSlice[] slices(List<LeafReaderContext> segments) {
                return Parallel.slices(segments);
            }

            @Override
            public TermStatistics termStatistics(Term term, int entries, long occurrences) {
                long more = catalog.unfetched().entriesWith(term);
                return new TermStatistics(term.bytes(), entries + more, occurrences + more);
            }

            @Override
            public @Nullable CollectionStatistics collectionStatistics(String field) throws IOException {
                CollectionStatistics own = super.collectionStatistics(field);
                return own == null ? null : catalog.unfetched().addedTo(own);
            }

            // Lucene's version also enforces a JVM-wide limit on nested clauses. Each word expands to many clauses, and
            // Limits.QUERY_WORDS already bounds the query.
            @Override
            @SuppressWarnings("ReferenceEquality") // A fully rewritten query returns itself.
            public Query rewrite(Query original) throws IOException {
                Query query = original;
                for (Query next = query.rewrite(this); next != query; next = query.rewrite(this)) {
                    query = next;
                }
                return query;
            }
        };
        searcher.setQueryCache(null);
        searcher.setSimilarity(SIMILARITY);
        return searcher;
    }

    /** The rows of all entries that match, in no useful order. */
    List<EntryRow> rowsMatching(Query query) throws IOException {
        return EntryRow.of(reader, Queries.matches(searcher(), query).stream().toArray());
    }

    /** Whether the entry lies on a branch that was undone. */
    public boolean isAbandoned(Entry entry) {
        Checkpoint own = checkpoint(entry.location().source());
        for (LineRange range : own.facts().abandoned()) {
            if (range.contains(entry.location().line())) {
                return true;
            }
        }
        for (Checkpoint other : sessions.of(own.key()).sources()) {
            long resumesAt = other.facts().resumesAt();
            boolean later =
                    other.source().name().name().compareTo(own.source().name().name()) > 0;
            if (later && resumesAt >= 0 && entry.metadata().sequence() >= resumesAt) {
                return true;
            }
        }
        return false;
    }

    /** Whether the entry's text is no longer in its source. */
    public boolean isGone(Entry entry) throws IOException {
        Checkpoint newest = newestGeneration(entry.location().source());
        return !newest.source().onDisk()
                || (!newest.key().equals(entry.location().source())
                        && !entries.holds(newest.key(), entry.identity().key()));
    }

    public Checkpoint newestGeneration(SourceKey source) {
        Checkpoint newest = checkpoint(source);
        for (Checkpoint other : sessions.of(source).sources()) {
            if (newest.key().equals(other.source().replaces())) {
                newest = other;
            }
        }
        return newest;
    }

    /** Counts a session's entries. One that is in several generations of a source counts once. */
    public long entryCount(Session session) throws IOException {
        long count = session.counts().entries();
        Set<Long> seen = new HashSet<>();
        if (session.sources().stream().anyMatch(source -> catalog.isReplaced(source.key()))) {
            for (Checkpoint source : session.sources().reversed()) {
                for (EntryRow row : entries.rowsOf(source.key())) {
                    count += !row.superseded() && seen.add(row.copy()) && catalog.isReplaced(source.key()) ? 1 : 0;
                }
            }
        }
        return count;
    }
}
