package dev.precedent.indexer.ingest.tail;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.util.IOUtils;

/** Streams a transcript, decompressing a {@code .zst} file. Read failures are {@link UnreadableException}s. */
public final class TranscriptStream extends FilterInputStream {
    private TranscriptStream(InputStream in) {
        super(in);
    }

    public static boolean isCompressed(Path file) {
        return file.toString().endsWith(".zst");
    }

    public static TranscriptStream open(Path file) throws UnreadableException {
        InputStream raw = null;
        try {
            raw = Files.newInputStream(file);
            return new TranscriptStream(isCompressed(file) ? Decompression.of(raw) : raw);
        } catch (IOException | LinkageError e) {
            IOUtils.closeWhileHandlingException(raw);
            throw new UnreadableException(e);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws UnreadableException {
        try {
            return in.read(bytes, offset, length);
        } catch (IOException e) {
            throw new UnreadableException(e);
        }
    }

    @Override
    public long skip(long count) throws UnreadableException {
        try {
            return in.skip(count);
        } catch (IOException e) {
            throw new UnreadableException(e);
        }
    }

    /** A separate class, so that zstd loads only for a compressed file. */
    private static final class Decompression {
        static InputStream of(InputStream raw) throws IOException {
            return new ZstdInputStreamNoFinalizer(raw);
        }
    }
}
