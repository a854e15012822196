package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.SliceReader;
import dev.precedent.indexer.store.archive.SourceLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Source logs that never write the store: known bytes come from the archive, and new ones stay in memory.
 *
 * <p>It reads the transcript instead where possible, since zstd's native library needs a writable folder to load.
 */
final class ReadOnlyLogs implements SourceLog.Opener, OriginalRecords, Closeable {
    /** A source's bytes from {@code base} on. */
    private static final class Addition extends ByteArrayOutputStream {
        private final long base;

        Addition(long base) {
            this.base = base;
        }

        InputStream from(long offset) {
            return new ByteArrayInputStream(
                    buf, (int) Math.max(0, offset - base), (int) (count - Math.max(0, offset - base)));
        }
    }

    private final Archive archive;
    private final Set<Gap> damage = ConcurrentHashMap.newKeySet();
    private final Map<SourceKey, Addition> additions = new ConcurrentHashMap<>();

    private final SliceReader slices;
    private final LongAdder size = new LongAdder();

    /** @param stored the on-disk index's catalog, since only its documents use slices */
    ReadOnlyLogs(Archive archive, Catalog stored) {
        this.archive = archive;
        slices = new SliceReader(archive, stored, damage::add);
    }

    long size() {
        return size.sum();
    }

    @Override
    public String textOf(SourceKey source, long line, SourceSlice slice) throws IOException {
        return slices.textOf(source, line, slice);
    }

    @Override
    public void close() throws IOException {
        slices.close();
    }

    @Override
    public Archive archive() {
        return archive;
    }

    @Override
    public boolean writesStore() {
        return false;
    }

    @Override
    public SourceLog open(Checkpoint checkpoint) {
        return new Log(checkpoint.source(), checkpoint.extent());
    }

    @Override
    public InputStream bytesOf(Checkpoint source) throws IOException {
        Consumer<Gap> report = gap -> damage.add(gap.in(source.source().path()));
        try {
            return new PaddedStream(
                    read(source.source(), source.extent().length(), 0, report, false),
                    source.extent().length(),
                    report);
        } catch (UnreadableException lost) {
            return new PaddedStream(
                    InputStream.nullInputStream(), source.extent().length(), report);
        }
    }

    @Override
    public Collection<Gap> damage() {
        return damage;
    }

    @Override
    public boolean matches(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException {
        // If a writer has archived past this checkpoint, leave the full comparison to it.
        Archive.FileInfo info = archive.peek(checkpoint.key());
        return info == null
                || !info.extent().equals(checkpoint.extent())
                || archive.matches(checkpoint, transcript, false);
    }

    /** @param useTranscript whether the transcript was just verified to hold the known bytes */
    private InputStream read(Source source, long length, long offset, Consumer<Gap> damage, boolean useTranscript)
            throws IOException {
        Addition addition = additions.get(source.key());
        long base = addition == null ? length : addition.base;
        InputStream fresh = addition == null ? InputStream.nullInputStream() : addition.from(offset);
        return offset >= base
                ? fresh
                : new SequenceInputStream(
                        new Limited(known(source, offset, damage, useTranscript), base - offset), fresh);
    }

    private InputStream known(Source source, long offset, Consumer<Gap> damage, boolean useTranscript)
            throws IOException {
        if (useTranscript && source.name().format() != SourceName.Format.SNAPSHOT) {
            InputStream transcript = TranscriptStream.open(FilePaths.parse(source.path()));
            try {
                transcript.skipNBytes(offset);
                return transcript;
            } catch (IOException e) {
                transcript.close();
                throw new UnreadableException(e);
            }
        }
        try {
            return archive.stream(source.key(), offset, damage);
        } catch (NoSuchFileException lost) {
            throw new UnreadableException(lost);
        }
    }

    private final class Log implements SourceLog {
        private Source source;
        private Extent extent;
        private boolean appended;

        Log(Source source, Extent extent) {
            this.source = source;
            this.extent = extent;
        }

        @Override
        public Source source() {
            return source;
        }

        @Override
        public Extent extent() {
            return extent;
        }

        @Override
        public void setSource(Source changed) {
            source = changed;
        }

        @Override
        public void append(byte[] bytes, int length, Extent reached) {
            additions
                    .computeIfAbsent(source.key(), key -> new Addition(extent.length()))
                    .write(bytes, 0, length);
            size.add(length);
            extent = reached;
            appended = true;
        }

        @Override
        public InputStream read(long offset, Consumer<Gap> damage) throws IOException {
            return ReadOnlyLogs.this.read(source, extent.length(), offset, damage, appended);
        }

        @Override
        public void fsync() {}

        @Override
        public void close() {}
    }

    private static final class Limited extends FilterInputStream {
        private long left;

        Limited(InputStream in, long length) {
            super(in);
            left = length;
        }

        @Override
        public int read() throws IOException {
            return left-- > 0 ? in.read() : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = left <= 0 ? -1 : in.read(bytes, offset, (int) Math.min(length, left));
            left -= Math.max(0, count);
            return count;
        }
    }
}
