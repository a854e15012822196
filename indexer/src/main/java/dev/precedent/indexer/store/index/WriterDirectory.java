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

/** Creates owner-only index files, and avoids mmap, with which a merge would keep every page resident. */
final class WriterDirectory extends FilterDirectory {
    /** Smaller norms files fit in one buffer, and mmap is slow to start. */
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

    /** Maps norms, since a merge looks one up per posting, which would cost a system call each time. */
    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        return name.endsWith(".nvd") && Disk.isPosix(folder) && fileLength(name) > MMAP_BYTES
                ? new MMapDirectory(folder, NoLockFactory.INSTANCE).openInput(name, context)
                : super.openInput(name, context);
    }

    /** Lucene's implementation ignores failures. */
    @Override
    public void syncMetaData() throws IOException {
        Disk.fsyncFolder(folder);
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
