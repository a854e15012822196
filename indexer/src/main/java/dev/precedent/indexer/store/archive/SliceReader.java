package dev.precedent.indexer.store.archive;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.decode.SliceFinder;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads text that the index stores as source slices: from the transcript if its checksum matches, which avoids
 * decompression, or else from the archive. Thread-safe; each thread keeps its last source open until close.
 */
public final class SliceReader implements SliceResolver, Closeable {

    /** The prefix of the placeholder for unreadable text. */
    static final String LOST = "[text lost: ";

    private final Archive archive;
    private final Catalog catalog;
    private final Consumer<Gap> damage;
    private final Map<Thread, OpenSource> open = new ConcurrentHashMap<>();

    public SliceReader(Archive archive, Catalog catalog, Consumer<Gap> damage) {
        this.archive = archive;
        this.catalog = catalog;
        this.damage = damage;
    }

    @Override
    public String textOf(SourceKey key, long line, SourceSlice slice) throws IOException {
        OpenSource source = open.get(Thread.currentThread());
        if (source == null || !source.source.key().equals(key)) {
            IOUtils.close(source);
            source = new OpenSource(requireNonNull(catalog.checkpoint(key), "an entry without a checkpoint")
                    .source());
            open.put(Thread.currentThread(), source);
        }
        byte[] bytes = new byte[slice.size()];
        String cause = Gap.DAMAGED;
        try {
            if (source.fromTranscript(slice, bytes) || source.fromArchive(slice, bytes)) {
                return SliceFinder.textOf(slice, bytes);
            }
        } catch (LinkageError noZstd) {
            cause = "the archive needs zstd, which cannot be loaded without a temporary folder";
        }
        damage.accept(new Gap(source.source.path(), Gap.Reason.UNREADABLE, slice.offset(), line, cause));
        return LOST + cause + "]";
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open.values());
        open.clear();
    }

    private static boolean matches(SourceSlice slice, byte[] bytes) {
        return SourceSlice.checksum(bytes, 0, bytes.length) == slice.checksum();
    }

    private final class OpenSource implements Closeable {
        private final Source source;
        private boolean useTranscript;
        private @Nullable FileChannel transcript;
        private @Nullable ArchiveFile archived;

        OpenSource(Source source) {
            this.source = source;
            useTranscript = source.name().format() == SourceName.Format.LINES
                    && !source.path().endsWith(".zst")
                    && new File(source.path()).isFile();
        }

        boolean fromTranscript(SourceSlice slice, byte[] bytes) {
            try {
                if (useTranscript) {
                    // On Windows a RandomAccessFile would keep the agent from deleting its file.
                    transcript = transcript == null ? FileChannel.open(FilePaths.parse(source.path())) : transcript;
                    int read = Channels.newInputStream(transcript.position(slice.offset()))
                            .readNBytes(bytes, 0, bytes.length);
                    useTranscript = read == bytes.length && matches(slice, bytes);
                }
            } catch (IOException changed) {
                useTranscript = false;
            }
            return useTranscript;
        }

        boolean fromArchive(SourceSlice slice, byte[] bytes) throws IOException {
            try {
                archived = archived == null ? archive.read(source.key()) : archived;
            } catch (NoSuchFileException | UnreadableException lost) {
                return false;
            }
            // The slice's checksum detects any damage that matters here.
            archived.read(slice.offset(), gap -> {}).readNBytes(bytes, 0, bytes.length);
            return matches(slice, bytes);
        }

        @Override
        public void close() throws IOException {
            IOUtils.close(transcript, archived);
        }
    }
}
