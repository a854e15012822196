package dev.precedent.indexer.team.query;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.TeamSessions;
import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.model.Entry;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.index.MemoryIndex;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.MultiReader;

/** Indexes fetched entries in memory, and joins them with a snapshot of the store. */
final class CombinedIndex implements Closeable {
    private final ReadView own;
    private final IndexWriter writer;
    private final EntryDocuments documents = new EntryDocuments();

    CombinedIndex(ReadView own) throws IOException {
        this.own = own;
        writer = MemoryIndex.newWriter();
    }

    void add(Entry entry) throws IOException {
        writer.addDocument(documents.of(entry, List.of()));
    }

    /** It changes no hit and no score. */
    void addAsContext(Entry entry) throws IOException {
        writer.addDocument(documents.unsearchable(entry));
    }

    /** The view owns nothing but memory, and is valid while the store's is open. */
    ReadView view(String self, List<Session> published, Fetched fetched) throws IOException {
        IndexReader memory = DirectoryReader.open(writer);
        TeamSessions sessions = new TeamSessions(
                self, published, fetched.hasAllMatches(), fetched.counts().without(memory));
        IndexReader both = new MultiReader(new IndexReader[] {own.reader(), memory}, true);
        return new ReadView(
                both,
                own.catalog().with(sessions),
                own.originals(),
                own.remaining(),
                own.failures(),
                own.needsRebuild(),
                own.unarchived(),
                () -> {});
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
