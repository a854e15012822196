package dev.precedent.indexer.store.archive;

import static dev.precedent.indexer.store.archive.SkippableFrames.PREFIX;

import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads one source's archive file, as of the time it was opened. Not thread-safe. */
public final class ArchiveFile implements Closeable {
    final FileChannel channel;
    final SharedPieces shared;
    final List<Frame> frames = new ArrayList<>();
    private @Nullable Source source;
    private long end;

    /** The start of each byte range before {@link #end} that is not a frame. */
    private final List<Long> unreadable = new ArrayList<>();

    private final List<String> recoveredLines = new ArrayList<>();

    /** The name in each reference to a shared piece, by the reference's position. */
    private final Map<Long, String> references = new HashMap<>();

    /** A file may refer to one piece thousands of times, and it is verified once. */
    private final Set<String> intactPieces = new HashSet<>();

    /** The last frame with a valid header, even if its data is damaged or truncated. */
    private @Nullable Frame lastHeader;

    /** The frame last written or read, which is usually requested next. */
    private @Nullable Frame cachedFrame;

    private byte[] cachedContent = new byte[0];

    ArchiveFile(FileChannel channel, SharedPieces shared) throws IOException {
        this.channel = channel;
        this.shared = shared;
        try {
            scan();
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(channel);
            throw e;
        }
    }

    /** Repairs damaged headers in place, then opens the file. For scratch copies only. */
    public static ArchiveFile openRepaired(Path copy, SharedPieces shared) throws IOException {
        try (RepairableFile file = new RepairableFile(copy, shared)) {
            file.restoreHeaders();
        }
        return open(copy, shared);
    }

    public static ArchiveFile open(Path file, SharedPieces shared) throws IOException {
        return new ArchiveFile(FileChannel.open(file), shared);
    }

    /** Reads the headers. After damage it searches for the next magic number, so a bad sector costs one frame. */
    void scan() throws IOException {
        frames.clear();
        source = null;
        end = 0;
        unreadable.clear();
        recoveredLines.clear();
        references.clear();
        lastHeader = null;
        long size = channel.size();
        for (long position = 0; position < size; ) {
            long next = readFrame(position, size);
            if (next > position) {
                if (position > end) {
                    unreadable.add(end);
                }
                end = next;
                position = next;
            } else {
                position = nextMagic(position + 1, size);
            }
        }
        // After a crash, a frame can have its full length without its data having reached the disk.
        while (!frames.isEmpty() && frames.getLast().end() == end && compressed(frames.getLast()) == null) {
            end = frames.removeLast().position();
        }
    }

    /** Returns the position after the frame, or the same one if no whole frame starts there. */
    private long readFrame(long position, long size) throws IOException {
        ByteBuffer header = read(position, Frame.HEADER + SharedPieces.REFERENCE_SIZE);
        // A reference is found after its header or, if that is damaged, by its own magic number.
        notePiece(position, header);
        if (header.limit() > Frame.HEADER) {
            notePiece(position + Frame.HEADER, header.duplicate().position(Frame.HEADER));
        }
        Frame frame = Frame.parse(header, position);
        if (frame != null && frame.offset() >= extent().length()) {
            lastHeader = frame;
            if (frame.end() <= size) {
                frames.add(frame);
                return frame.end();
            }
        }
        if (header.limit() >= PREFIX && header.getInt(0) == RecoveredFrames.MAGIC) {
            return readRecovered(position, header.getInt(4), size);
        }
        int length = header.limit() >= PREFIX && header.getInt(0) == MetadataFrames.MAGIC ? header.getInt(4) : -1;
        Source metadata = length < 0 || length > MetadataFrames.MAX_SIZE
                ? null
                : MetadataFrames.parse(read(position + PREFIX, length));
        if (metadata == null) {
            return position;
        }
        source = metadata;
        return position + PREFIX + length;
    }

    private long readRecovered(long position, int length, long size) throws IOException {
        List<String> lines = length < 0 || position + PREFIX + length > size
                ? null
                : RecoveredFrames.parse(read(position + PREFIX, length));
        if (lines == null) {
            return position;
        }
        recoveredLines.addAll(lines);
        return position + PREFIX + length;
    }

    /** The archive's magic numbers are consecutive. Blocks overlap by three bytes, so that none is split. */
    private long nextMagic(long from, long size) throws IOException {
        for (long position = from; position < size; position += MetadataFrames.MAX_SIZE - 3) {
            ByteBuffer block = read(position, MetadataFrames.MAX_SIZE);
            for (int at = 0; at + 4 <= block.limit(); at++) {
                if (block.getInt(at) >= Frame.MAGIC && block.getInt(at) <= SharedPieces.REFERENCE_MAGIC) {
                    return position + at;
                }
            }
        }
        return size;
    }

    void notePiece(long position, ByteBuffer data) {
        String name = SharedPieces.nameIn(data);
        if (name != null) {
            references.put(position, name);
        }
    }

    /** The names of the shared pieces that the file refers to. */
    public Set<String> sharedPieces() {
        return Set.copyOf(references.values());
    }

    boolean isShared(Frame frame) {
        return pieceOf(frame) != null;
    }

    private @Nullable String pieceOf(Frame frame) {
        return references.get(frame.position() + Frame.HEADER);
    }

    /** The last readable metadata, or null. */
    public @Nullable Source source() {
        return source;
    }

    public Extent extent() {
        return frames.isEmpty() ? Extent.EMPTY : frames.getLast().extent();
    }

    long nextLine() {
        return frames.isEmpty() ? 1 : frames.getLast().nextLine();
    }

    public RecoveredEntries recovered() {
        return new RecoveredEntries(recoveredLines);
    }

    List<String> recoveredLines() {
        return recoveredLines;
    }

    /** The first unreadable position after a frame (null for the file's start), or else {@link #end}. */
    long firstUnreadableAfter(@Nullable Frame frame) {
        long from = frame == null ? 0 : frame.end();
        return unreadable.stream()
                .filter(position -> position >= from)
                .findFirst()
                .orElse(end);
    }

    /** Whether unreadable bytes follow the last data frame, and may have been another. */
    public boolean hasUnreadableEnd() throws IOException {
        return endsInDamage() || firstUnreadableAfter(frames.isEmpty() ? null : frames.getLast()) < end;
    }

    /** If so, the file's damage is known not to be a torn write. */
    boolean hasRecordedLoss() {
        return !recoveredLines.isEmpty();
    }

    @Nullable
    Frame lastHeader() {
        return lastHeader;
    }

    /** Whether trailing bytes may be a damaged data frame. None follows the metadata of a deleted transcript. */
    boolean endsInDamage() throws IOException {
        ByteBuffer rest = read(end, PREFIX);
        boolean finalized = source != null
                && !source.onDisk()
                && channel.size() - end < Frame.HEADER
                && (frames.isEmpty() || frames.getLast().end() < end);
        return rest.limit() > 0
                && !finalized
                && !(rest.limit() == PREFIX
                        && rest.getInt(0) == MetadataFrames.MAGIC
                        && end + PREFIX + rest.getInt(4) >= channel.size());
    }

    /**
     * Returns the source ranges that are missing or damaged. Reads the whole file.
     *
     * @param length the source's known length
     * @param lastLine the line at offset {@code length}
     */
    List<RecoveredEntries.LostRange> losses(long length, long lastLine) throws IOException {
        List<RecoveredEntries.LostRange> losses = new ArrayList<>();
        long good = 0;
        long line = 1;
        for (Frame frame : frames) {
            if (isIntact(frame)) {
                if (frame.offset() > good && good < length) {
                    losses.add(new RecoveredEntries.LostRange(good, frame.offset(), line, frame.firstLine()));
                }
                good = frame.extent().length();
                line = frame.nextLine();
            }
        }
        if (good < length) {
            losses.add(new RecoveredEntries.LostRange(
                    good, length, line, Math.max(line, extent().length() == length ? nextLine() : lastLine)));
        }
        return losses;
    }

    /** The position after the last complete frame. */
    public long end() {
        return end;
    }

    void appended(@Nullable Frame frame, @Nullable Source metadata, long newEnd) {
        if (frame != null) {
            frames.add(frame);
        }
        source = metadata == null ? source : metadata;
        end = newEnd;
    }

    /** Whether all bytes up to {@link #end} pass their checksums. Reads the whole file. */
    public boolean isIntact() throws IOException {
        return unreadable.isEmpty() && firstDamage(0) == end;
    }

    /** Whether a rewrite would lose nothing. It copies references, so the shared pieces need not be read. */
    boolean isRewritable() throws IOException {
        return hasRecordedLoss() ? isIntact() : unreadable.isEmpty() && firstDamage(0, false) == end;
    }

    /** The position of the first frame past {@code trusted} that is damaged or follows a hole; else {@link #end}. */
    long firstDamage(long trusted) throws IOException {
        return firstDamage(trusted, true);
    }

    private long firstDamage(long trusted, boolean withPieces) throws IOException {
        long expected = 0;
        for (Frame frame : frames) {
            if (frame.extent().length() > trusted
                    && (frame.offset() > Math.max(expected, trusted)
                            || (withPieces ? !isIntact(frame) : compressed(frame) == null))) {
                return frame.position();
            }
            expected = frame.extent().length();
        }
        return end;
    }

    boolean isIntact(Frame frame) throws IOException {
        String piece = pieceOf(frame);
        if (piece != null && !intactPieces.contains(piece) && content(frame) == null) {
            return false;
        }
        return compressed(frame) != null;
    }

    /**
     * Streams the source's bytes from an offset. Damaged bytes are reported and read as blank lines, which preserves
     * later offsets and line numbers.
     */
    public InputStream read(long offset, Consumer<Gap> damage) {
        return new FrameStream(this, offset, damage);
    }

    /** Returns a frame's original bytes, or null if it is damaged. Do not modify the array. */
    byte @Nullable [] content(Frame frame) throws IOException {
        if (frame.equals(cachedFrame)) {
            return cachedContent;
        }
        ByteBuffer data = compressed(frame);
        String piece = pieceOf(frame);
        byte[] content =
                data == null ? null : piece != null ? shared.read(piece) : Compression.decompress(data, frame.length());
        if (content == null
                || content.length != frame.length()
                || Frame.crc(content, content.length) != frame.contentCrc()) {
            return null;
        }
        if (piece != null) {
            intactPieces.add(piece);
        }
        cache(frame, content);
        return content;
    }

    /** The source's extent if its bytes up to an offset are followed by these. */
    Extent extentWith(long offset, byte[] content) throws IOException {
        long length = offset + content.length;
        if (source != null && source.name().format() == SourceName.Format.SNAPSHOT) {
            return new Extent(length, 0, 0);
        }
        int size = (int) Math.min(Extent.WINDOW, length);
        boolean knowsHead = offset >= Extent.WINDOW && extent().length() == offset;
        return new Extent(
                length,
                knowsHead ? extent().head() : checksum(offset, content, 0, size),
                checksum(offset, content, length - size, size));
    }

    /** Checksums a source range. Bytes before {@code offset} come from the file, the rest from {@code content}. */
    private int checksum(long offset, byte[] content, long from, int size) throws IOException {
        byte[] window = new byte[size];
        int archived = Math.clamp(offset - from, 0, size);
        read(from, gap -> {}).readNBytes(window, 0, archived);
        System.arraycopy(content, (int) Math.max(0, from - offset), window, archived, size - archived);
        return Frame.crc(window, size);
    }

    void cache(Frame frame, byte[] content) {
        cachedFrame = frame;
        cachedContent = content;
    }

    /** A frame's data as it is stored, or null if that fails its checksum. */
    @Nullable
    ByteBuffer compressed(Frame frame) throws IOException {
        ByteBuffer compressed = read(frame.position() + Frame.HEADER, frame.compressedLength());
        return compressed.limit() == frame.compressedLength()
                        && Frame.crc(compressed, compressed.limit()) == frame.compressedCrc()
                ? compressed
                : null;
    }

    ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        for (int read = 0; read >= 0 && bytes.hasRemaining(); ) {
            read = channel.read(bytes, position + bytes.position());
        }
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
