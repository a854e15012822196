package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.json.Newlines;
import dev.precedent.indexer.ingest.tail.Tail;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Appends frames to an archive file. It does not fsync the file. */
record FrameWriter(ArchiveFile file) {
    void write(Source source) throws IOException {
        Disk.write(file.channel.position(file.end()), MetadataFrames.frame(source));
        file.appended(null, source, file.channel.position());
    }

    /** Writes a frame for each shared piece, and one for each range between them. The extent includes these bytes. */
    void write(byte[] bytes, int length, Extent extent) throws IOException {
        int written = 0;
        for (Span piece : LongStrings.pieces(bytes, length)) {
            if (piece.start() > written) {
                write(Arrays.copyOfRange(bytes, written, piece.start()), false, extent);
            }
            write(Arrays.copyOfRange(bytes, piece.start(), piece.end()), true, extent);
            written = piece.end();
        }
        if (written < length) {
            write(Arrays.copyOfRange(bytes, written, length), false, extent);
        }
    }

    private void write(byte[] content, boolean shared, Extent last) throws IOException {
        long offset = file.extent().length();
        write(
                shared ? file.shared.add(content) : Compression.compress(content, content.length),
                Newlines.count(content, 0, content.length),
                offset + content.length == last.length() ? last : file.extentWith(offset, content),
                Frame.crc(content, content.length));
        file.cache(file.frames.getLast(), content);
    }

    /** Writes a frame whose data is ready. */
    void write(ByteBuffer data, int newlines, Extent extent, int contentCrc) throws IOException {
        Frame frame = new Frame(
                file.end(),
                file.extent().length(),
                file.nextLine(),
                newlines,
                extent,
                contentCrc,
                data.limit(),
                Frame.crc(data, data.limit()));
        file.notePiece(frame.position() + Frame.HEADER, data);
        Disk.write(file.channel.position(file.end()), frame.header());
        Disk.write(file.channel, data);
        file.appended(frame, null, frame.end());
    }

    /** Writes a whole source to an empty file. Returns whether the stream started with the wanted extent. */
    boolean copy(InputStream in, Source source, Extent wanted) throws IOException {
        write(source);
        boolean snapshot = source.name().format() == SourceName.Format.SNAPSHOT;
        Tail tail = new Tail(in);
        byte[] chunk = new byte[(int) Math.min(Frame.CAPACITY, wanted.length())];
        while (tail.length() < wanted.length()) {
            int count = SourceLog.readChunk(tail, chunk, wanted.length());
            if (count == 0) {
                return false;
            }
            write(chunk, count, snapshot ? new Extent(tail.length(), 0, 0) : tail.extent());
        }
        return file.extent().equals(wanted);
    }
}
