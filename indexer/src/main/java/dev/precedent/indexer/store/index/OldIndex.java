package dev.precedent.indexer.store.index;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.codecs.DocValuesProducer;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/** Reads an index that has been or is about to be replaced, since it may hold the last copy of some text. */
public record OldIndex(IndexReader reader, Catalog catalog, int version) implements Closeable {

    /** Empty if the index is unreadable. */
    static OldIndex open(Path folder) throws IOException {
        DirectoryReader reader = null;
        try {
            if (Files.isDirectory(folder)) {
                reader = DirectoryReader.open(new NIOFSDirectory(folder, NoLockFactory.INSTANCE));
                int version = IndexSnapshot.versionOf(reader);
                if (version >= Schema.OLDEST_READABLE) {
                    return new OldIndex(reader, verifiedCatalog(reader), version);
                }
            }
        } catch (IOException | RuntimeException | AssertionError e) {
            if (!Corruption.isCauseOf(e)) {
                IOUtils.closeWhileHandlingException(reader);
                throw e;
            }
        }
        IOUtils.closeWhileHandlingException(reader);
        return new OldIndex(new MultiReader(), Catalog.EMPTY, Schema.VERSION);
    }

    /** Corrupt checkpoints would make intact archive files look damaged. */
    private static Catalog verifiedCatalog(DirectoryReader reader) throws IOException {
        for (LeafReaderContext segment : reader.leaves()) {
            DocValuesProducer values = ((CodecReader) segment.reader()).getDocValuesReader();
            if (values != null) {
                values.checkIntegrity();
            }
        }
        return Catalog.of(reader);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
