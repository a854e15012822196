package dev.precedent.indexer.store.archive;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Newlines;
import dev.precedent.indexer.ingest.tail.Tail;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and repairs one archive file. It never drops data that has no other copy. */
public final class RepairableFile implements Closeable {
    /** Where a source is known to end; {@code lastLine} is the line at that offset. */
    public record SourceEnd(Extent extent, long lastLine) {}

    private final Path path;
    private ArchiveFile file;

    /** Creates the file if it is missing. */
    RepairableFile(Path path, SharedPieces shared) throws IOException {
        this.path = path;
        Disk.createFolder(Disk.folderOf(path));
        file = new ArchiveFile(Disk.openToWrite(path), shared);
    }

    void restoreHeaders() throws IOException {
        HeaderRecovery.run(file);
    }

    public @Nullable Source source() {
        return file.source();
    }

    public RecoveredEntries recovered() {
        return file.recovered();
    }

    public List<RecoveredEntries.LostRange> losses(SourceEnd end) throws IOException {
        return file.losses(end.extent().length(), end.lastLine());
    }

    /** The losses that have no recovered entries yet. */
    public List<RecoveredEntries.LostRange> unrecordedLosses(SourceEnd end) throws IOException {
        RecoveredEntries recovered = file.recovered();
        return losses(end).stream().filter(lost -> !recovered.covers(lost)).toList();
    }

    public boolean reaches(SourceEnd end) {
        return file.extent().length() >= end.extent().length();
    }

    /** For a source that is in no index. Damage after the last header counts as one byte. */
    public SourceEnd inferEnd(Source source) throws IOException {
        Frame last = file.lastHeader();
        SourceEnd known = last == null ? new SourceEnd(Extent.EMPTY, 1) : new SourceEnd(last.extent(), last.nextLine());
        boolean unknownRest = (last == null || last.end() <= file.end())
                && file.endsInDamage()
                && !transcriptContinues(source, known.extent());
        return unknownRest ? new SourceEnd(new Extent(known.extent().length() + 1, 0, 0), known.lastLine()) : known;
    }

    private static boolean transcriptContinues(Source source, Extent extent) throws IOException {
        try (InputStream in = TranscriptStream.open(FilePaths.parse(source.path()))) {
            return source.name().format() == SourceName.Format.SNAPSHOT
                    || (new Tail(in).skipMatching(extent) && in.read() >= 0);
        } catch (UnreadableException gone) {
            return false;
        }
    }

    /** Repairs a file in which only metadata, or bytes between frames, are damaged. */
    public void repairMetadata(Source source) throws IOException {
        if ((file.source() == null || !file.isIntact()) && file.firstDamage(0) == file.end()) {
            replaceWith(Repacker.repack(file, source, path));
        } else if (file.source() == null) {
            recordLoss(source, new SourceEnd(Extent.EMPTY, 1), List.of());
        }
    }

    /** Rewrites the file from the transcript. Returns false unless that starts with all archived bytes. */
    public boolean copyFromTranscript(Source source, Extent known) throws IOException {
        Extent wanted = file.extent().length() > known.length() ? file.extent() : known;
        Path temp = Archive.tempBeside(path);
        try {
            Path transcript = FilePaths.parse(source.path());
            if (source.name().format() == SourceName.Format.SNAPSHOT
                    || !matches(transcript)
                    || !copy(transcript, source, wanted, temp)) {
                return false;
            }
            replaceWith(temp);
            return true;
        } catch (UnreadableException gone) {
            return false;
        } finally {
            Files.deleteIfExists(temp);
        }
    }

    private void replaceWith(Path temp) throws IOException {
        file.close();
        Disk.moveIntoPlace(temp, path);
        file = new ArchiveFile(Disk.openToWrite(path), file.shared);
    }

    private boolean matches(Path transcript) throws IOException {
        try (InputStream in = TranscriptStream.open(transcript)) {
            return ArchiveComparison.matches(file, in);
        }
    }

    private boolean copy(Path transcript, Source source, Extent wanted, Path temp) throws IOException {
        Files.deleteIfExists(temp);
        try (InputStream in = TranscriptStream.open(transcript);
                ArchiveFile copy = new ArchiveFile(Disk.openToWrite(temp), file.shared)) {
            boolean same = new FrameWriter(copy).copy(in, source, wanted);
            copy.channel.force(true);
            return same;
        }
    }

    /** Appends the rest of a longer file of the same source, with its losses and recovered entries. */
    void appendRestOf(ArchiveFile longer, Source source) throws IOException {
        long position = file.end();
        long from = file.extent().length();
        for (Frame frame : longer.frames) {
            byte[] content = frame.extent().length() > from ? longer.content(frame) : null;
            if (content != null) {
                byte[] rest = Arrays.copyOfRange(content, (int) Math.max(0, from - frame.offset()), content.length);
                ByteBuffer compressed = rest.length == content.length
                        ? requireNonNull(longer.compressed(frame))
                        : Compression.compress(rest, rest.length);
                int newlines = Newlines.count(rest, 0, rest.length);
                Frame copy = new Frame(
                        position,
                        frame.extent().length() - rest.length,
                        frame.nextLine() - newlines,
                        newlines,
                        frame.extent(),
                        Frame.crc(rest, rest.length),
                        compressed.limit(),
                        Frame.crc(compressed, compressed.limit()));
                Disk.write(file.channel.position(position), copy.header());
                Disk.write(file.channel, compressed);
                position = copy.end();
            }
        }
        file.scan();
        SourceEnd end = new SourceEnd(longer.extent(), longer.nextLine());
        recordLoss(source, end, losses(end).isEmpty() ? List.of() : longer.recoveredLines());
    }

    /** Appends recovered entries and restores the source's length. Damaged bytes stay in place. */
    public void recordLoss(Source source, SourceEnd end, List<String> recovered) throws IOException {
        FileChannel channel = file.channel;
        Frame last = file.lastHeader();
        if (last != null && last.end() > channel.size()) {
            // Pad a truncated frame, or the appended bytes would be read as its data.
            Disk.write(channel.position(last.end() - 1), ByteBuffer.allocate(1));
        }
        RecoveredFrames.write(channel.position(channel.size()), recovered);
        channel.force(true);
        Disk.write(channel, MetadataFrames.frame(source));
        file.scan();
        if (file.extent().length() < end.extent().length()) {
            RecoveredEntries.LostRange lost = new RecoveredEntries.LostRange(
                    file.extent().length(),
                    end.extent().length(),
                    file.nextLine(),
                    Math.max(file.nextLine(), end.lastLine()));
            Disk.write(
                    channel.position(channel.size()),
                    Frame.placeholder(channel.size(), lost, end.extent()).header());
            Disk.write(channel, Frame.noData());
            // Otherwise the placeholder, as a bad last frame, would look like a torn write.
            Disk.write(channel, MetadataFrames.frame(source));
        }
        channel.force(true);
        Disk.fsyncFolder(Disk.folderOf(path));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
