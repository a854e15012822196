package dev.precedent.indexer.store.archive;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.indexer.ingest.tail.Tail;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares an archive file with a transcript or another archive file, mostly by frame checksums. */
public final class ArchiveComparison {
    private ArchiveComparison() {}

    /** Whether the file has no holes and the stream starts with its bytes. Decompresses nothing. */
    static boolean isPrefixOf(ArchiveFile file, InputStream other) throws IOException {
        long described = file.frames.stream()
                .filter(frame -> !frame.isPlaceholder())
                .mapToLong(Frame::length)
                .sum();
        return described == file.extent().length() && matches(file, other);
    }

    /** Whether the stream matches every surviving frame header. */
    static boolean matches(ArchiveFile file, InputStream other) throws IOException {
        return matches(file.frames, other);
    }

    private static boolean matches(List<Frame> frames, InputStream other) throws IOException {
        long at = 0;
        try {
            for (Frame frame : frames) {
                other.skipNBytes(frame.offset() - at);
                if (!matchesNext(frame, other)) {
                    return false;
                }
                at = frame.extent().length();
            }
        } catch (EOFException shorter) {
            return false;
        }
        return true;
    }

    /**
     * Whether an intact copy can replace a damaged file's bytes where the two overlap. All surviving checksums and
     * recovered text must match the copy, and a shorter copy must match at least one checksum.
     */
    public static boolean isRepairableBy(ArchiveFile file, ArchiveFile copy) throws IOException {
        long length = copy.extent().length();
        List<Frame> shared = file.frames.stream()
                .filter(frame -> !frame.isPlaceholder() && frame.extent().length() <= length)
                .toList();
        Extent own = file.extent();
        boolean hasChecksums = own.head() != 0 && Math.min(own.length(), Extent.WINDOW) <= length;
        if (hasChecksums
                && !(own.length() <= length
                        ? new Tail(copy.read(0, gap -> {})).skipMatching(own)
                        : own.head() == copy.extent().head())) {
            return false;
        }
        return (hasChecksums || !shared.isEmpty() || own.length() <= length)
                && matches(shared, copy.read(0, gap -> {}))
                && matchesAtEndOf(copy, file)
                && hasRecoveredText(copy, file);
    }

    /** A shorter copy may end inside a frame. No checksum covers that part, so compare bytes. */
    private static boolean matchesAtEndOf(ArchiveFile copy, ArchiveFile file) throws IOException {
        long length = copy.extent().length();
        for (Frame frame : file.frames) {
            byte[] content = frame.offset() < length && length < frame.extent().length() ? file.content(frame) : null;
            if (content != null) {
                byte[] start = copy.read(frame.offset(), gap -> {}).readAllBytes();
                return Arrays.equals(start, 0, start.length, content, 0, start.length);
            }
        }
        return true;
    }

    private static boolean hasRecoveredText(ArchiveFile copy, ArchiveFile file) throws IOException {
        Source source = copy.source();
        boolean shorter = copy.extent().length() < file.extent().length();
        List<String> recovered = file.recovered().textsBefore(shorter ? copy.nextLine() : Long.MAX_VALUE);
        if (recovered.isEmpty()
                || source == null
                || (copy.extent().equals(file.extent()) && copy.extent().head() != 0)) {
            return true;
        }
        Decoder decoder = new Decoder(
                Agents.forSource(source.name()), Checkpoint.start(source, copy.extent()), new AdapterState(), null);
        Set<String> lines = decoder
                .decode(copy.read(0, gap -> {}), copy.extent().length())
                .entries()
                .stream()
                .flatMap(entry -> entry.text().lines())
                .collect(toSet());
        return recovered.stream()
                .filter(text -> !text.contains(SliceReader.LOST))
                .flatMap(String::lines)
                .allMatch(lines::contains);
    }

    /** Whether the file has all the intact bytes and recovered entries of the other. */
    public static boolean containsAllOf(ArchiveFile file, ArchiveFile other) throws IOException {
        boolean hasRecovered = new HashSet<>(file.recoveredLines())
                .containsAll(other.recoveredLines().stream()
                        .filter(RecoveredEntries::isRecord)
                        .toList());
        if (file.extent().length() < other.extent().length() || (!hasRecovered && !file.isIntact())) {
            return false;
        }
        if (!coversEndOf(file, other)) {
            return false;
        }
        Map<Long, Frame> byOffset = file.frames.stream().collect(toMap(Frame::offset, frame -> frame));
        for (Frame frame : other.frames) {
            Frame own = byOffset.get(frame.offset());
            boolean same = own != null
                    && own.length() == frame.length()
                    && own.contentCrc() == frame.contentCrc()
                    && file.isIntact(own);
            if (!same && other.isIntact(frame) && !matchesNext(frame, file.read(frame.offset(), gap -> {}))) {
                return false;
            }
        }
        return true;
    }

    /** Bytes after the last complete frame may be the only copy, unless the file has them too. */
    private static boolean coversEndOf(ArchiveFile file, ArchiveFile other) throws IOException {
        Frame cut = other.lastHeader();
        if (cut != null
                && cut.extent().length() > other.extent().length()
                && matchesNext(cut, file.read(cut.offset(), gap -> {}))) {
            return true;
        }
        return !other.hasUnreadableEnd()
                || (!other.frames.isEmpty()
                        && file.extent().length() > other.extent().length())
                || startsWithBytesOf(file, other);
    }

    private static boolean startsWithBytesOf(ArchiveFile file, ArchiveFile other) throws IOException {
        for (long at = 0; at < other.channel.size(); at += Frame.CAPACITY) {
            ByteBuffer block = other.read(at, Frame.CAPACITY);
            if (!block.equals(file.read(at, block.limit()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean matchesNext(Frame frame, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(frame.length());
        return bytes.length == frame.length()
                && (frame.isPlaceholder() || Frame.crc(bytes, bytes.length) == frame.contentCrc());
    }
}
