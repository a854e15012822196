package dev.precedent.indexer.store.index;

import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;

/** An index's folder as its writer uses it: private to its owner, and read without mapping, since a merge would keep every page resident. */
final class WriterDirectory extends FilterDirectory {
    /** Mapping is slow to start, and the few lengths of a small segment stay in one buffer anyway. */
    private static final int MMAP_BYTES = 4096;

    private final Path folder;

    WriterDirectory(Path folder) throws IOException {
        super(new NIOFSDirectory(folder, NoLockFactory.INSTANCE));
        this.folder = folder;
    }

    @Override
    public IndexOutput createOutput(String name, IOContext context) throws IOException {
        return restrict(super.createOutput(name, context));
    }

    @Override
    public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
        return restrict(super.createTempOutput(prefix, suffix, context));
    }

    /** Documents' lengths are looked up for every posting that is written, which would cost a system call each time. */
    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        return name.endsWith(".nvd") && fileLength(name) > MMAP_BYTES
                ? new MMapDirectory(folder, NoLockFactory.INSTANCE).openInput(name, context)
                : super.openInput(name, context);
    }

    /** Lucene's own ignores a failure. */
    @Override
    public void syncMetaData() throws IOException {
        Disk.syncFolder(folder);
    }

    private IndexOutput restrict(IndexOutput output) throws IOException {
        try {
            Disk.makePrivate(folder.resolve(output.getName()));
            return output;
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(output);
            throw e;
        }
    }
}
