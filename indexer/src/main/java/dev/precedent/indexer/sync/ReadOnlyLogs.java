package dev.precedent.indexer.sync;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.archive.Archive;
import dev.precedent.indexer.archive.ArchiveFile;
import dev.precedent.indexer.archive.SourceLog;
import dev.precedent.indexer.tail.Tail;
import dev.precedent.indexer.tail.TranscriptStream;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;

/**
 * Logs for a pass that may not write the store. New bytes stay in memory, and known ones are read from the archive.
 *
 * <p>The archive is opened only for the rest of a half-written line or for an index that is behind, so a query rarely
 * loads zstd, whose library cannot be unpacked where nothing may be written.
 */
final class ReadOnlyLogs implements SourceLog.Opener {
    private final Archive archive;

    ReadOnlyLogs(Archive archive) {
        this.archive = archive;
    }

    @Override
    public SourceLog open(Checkpoint checkpoint) {
        return new Log(checkpoint);
    }

    @Override
    public boolean agrees(Checkpoint checkpoint, InputStream transcript, boolean verify) throws IOException {
        // A writer may have archived more than this checkpoint knows of, and is then the better judge.
        Archive.Holding holding = archive.peek(checkpoint.key());
        return holding == null
                || !holding.extent().equals(checkpoint.extent())
                || archive.agrees(checkpoint, transcript, false);
    }

    private final class Log implements SourceLog {
        private final Checkpoint known;
        private final ByteArrayOutputStream added = new ByteArrayOutputStream();
        private final List<Closeable> opened = new ArrayList<>();
        private Source source;
        private Extent extent;

        Log(Checkpoint known) {
            this.known = known;
            source = known.source();
            extent = known.extent();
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
        public void note(Source changed) {
            source = changed;
        }

        @Override
        public void append(byte[] bytes, int length, Extent reached) {
            added.write(bytes, 0, length);
            extent = reached;
        }

        @Override
        public InputStream read(long offset, Consumer<Gap> damage) throws IOException {
            InputStream fresh = new ByteArrayInputStream(added.toByteArray());
            long behind = known.extent().length() - offset;
            if (behind == 0) {
                return fresh;
            }
            if (added.size() > 0 && source.name().layout() != SourceName.Layout.SNAPSHOT) {
                // The transcript has just been seen to hold the known bytes too.
                return transcript(offset);
            }
            try {
                ArchiveFile file = archive.read(known.key());
                opened.add(file);
                if (file.extent().length() >= known.extent().length()) {
                    InputStream archived = file.read(offset, damage);
                    return added.size() == 0
                            ? archived
                            : new SequenceInputStream(
                                    new ByteArrayInputStream(archived.readNBytes(Math.toIntExact(behind))), fresh);
                }
            } catch (NoSuchFileException onlyInMemory) {
                return unchangedTranscript(offset);
            }
            return unchangedTranscript(offset);
        }

        private InputStream unchangedTranscript(long offset) throws IOException {
            try (InputStream in = TranscriptStream.open(Path.of(source.path()))) {
                if (!new Tail(in).resumes(known.extent())) {
                    throw new UnreadableException(new IOException("changed while it was read"));
                }
            }
            return transcript(offset);
        }

        private InputStream transcript(long offset) throws IOException {
            InputStream in = TranscriptStream.open(Path.of(source.path()));
            opened.add(in);
            in.skipNBytes(offset);
            return in;
        }

        @Override
        public void finish() {}

        @Override
        public void close() throws IOException {
            IOUtils.close(opened);
        }
    }
}
