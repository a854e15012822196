package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.model.Gap;
import dev.precedent.core.text.json.Newlines;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Pads a truncated source with spaces to its known length, and reports the loss. */
final class PaddedStream extends InputStream {
    private final InputStream in;
    private final long length;
    private final Consumer<Gap> damage;
    private long offset;
    private long line = 1;
    private boolean ended;

    PaddedStream(InputStream in, long length, Consumer<Gap> damage) {
        this.in = in;
        this.length = length;
        this.damage = damage;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int start, int wanted) throws IOException {
        if (offset >= length) {
            return -1;
        }
        int count = ended ? -1 : in.read(bytes, start, wanted);
        if (count < 0) {
            if (!ended) {
                damage.accept(Gap.damaged(offset, line));
            }
            ended = true;
            count = (int) Math.min(wanted, length - offset);
            Arrays.fill(bytes, start, start + count, (byte) ' ');
        }
        line += Newlines.count(bytes, start, start + count);
        offset += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
