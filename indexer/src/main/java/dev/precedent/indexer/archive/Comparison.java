package dev.precedent.indexer.archive;

import static java.util.stream.Collectors.toMap;

import dev.precedent.core.decode.Salvage;
import dev.precedent.core.model.Extent;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Compares an archive file with a transcript or with another file, by the checksums in its headers. */
public final class Comparison {
    private Comparison() {}

    /** Whether a stream starts with the file's bytes, none of which are lost. Decompresses nothing. */
    static boolean isPrefixOf(ArchiveFile file, InputStream other) throws IOException {
        long described = file.frames.stream()
                .filter(frame -> !frame.isPlaceholder())
                .mapToLong(Frame::length)
                .sum();
        return described == file.extent().length() && agrees(file, other);
    }

    /** Whether a stream starts with the file's bytes, as far as its headers still tell. */
    public static boolean agrees(ArchiveFile file, InputStream other) throws IOException {
        return agrees(file.frames, other);
    }

    private static boolean agrees(List<Frame> frames, InputStream other) throws IOException {
        long at = 0;
        try {
            for (Frame frame : frames) {
                other.skipNBytes(frame.offset() - at);
                if (!comesNext(frame, other)) {
                    return false;
                }
                at = frame.extent().length();
            }
        } catch (EOFException shorter) {
            return false;
        }
        return true;
    }

    /** Whether a shorter, intact file is shown to be the start of one whose own bytes there may be lost. */
    public static boolean startsWith(ArchiveFile file, ArchiveFile shorter) throws IOException {
        Extent start = shorter.extent();
        List<Frame> shared = file.frames.stream()
                .filter(frame -> !frame.isPlaceholder() && frame.extent().length() <= start.length())
                .toList();
        return shared.isEmpty()
                ? start.length() >= Extent.WINDOW
                        && start.head() != 0
                        && start.head() == file.extent().head()
                : agrees(shared, shorter.read(0, gap -> {}));
    }

    /** Whether a file has every byte that another has intact, and has salvaged what that one has. */
    public static boolean holdsAllOf(ArchiveFile file, ArchiveFile other) throws IOException {
        boolean sameSalvage = new HashSet<>(file.salvageLines())
                .containsAll(
                        other.salvageLines().stream().filter(Salvage::isRecord).toList());
        if (file.extent().length() < other.extent().length() || (!sameSalvage && !file.isIntact())) {
            return false;
        }
        Map<Long, Frame> byOffset = file.frames.stream().collect(toMap(Frame::offset, frame -> frame));
        for (Frame frame : other.frames) {
            Frame own = byOffset.get(frame.offset());
            boolean same = own != null
                    && own.length() == frame.length()
                    && own.contentCrc() == frame.contentCrc()
                    && file.isIntact(own);
            if (!same && other.isIntact(frame) && !comesNext(frame, file.read(frame.offset(), gap -> {}))) {
                return false;
            }
        }
        return true;
    }

    private static boolean comesNext(Frame frame, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(frame.length());
        return bytes.length == frame.length()
                && (frame.isPlaceholder() || Frame.crc(bytes, bytes.length) == frame.contentCrc());
    }
}
