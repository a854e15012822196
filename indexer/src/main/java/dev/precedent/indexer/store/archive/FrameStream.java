package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Gap;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Streams the source bytes of an archive file, decompressing one frame at a time. */
final class FrameStream extends InputStream {
    private final ArchiveFile file;
    private final Consumer<Gap> damage;
    private int next;
    private long offset;
    private byte[] bytes = new byte[0];
    private int at;

    FrameStream(ArchiveFile file, long offset, Consumer<Gap> damage) {
        this.file = file;
        this.offset = offset;
        this.damage = damage;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (at == bytes.length && !load()) {
            return -1;
        }
        int count = Math.min(length, bytes.length - at);
        System.arraycopy(bytes, at, target, start, count);
        at += count;
        offset += count;
        return count;
    }

    private boolean load() throws IOException {
        List<Frame> frames = file.frames;
        while (next < frames.size() && frames.get(next).extent().length() <= offset) {
            next++;
        }
        if (next == frames.size()) {
            return false;
        }
        Frame frame = frames.get(next);
        if (offset < frame.offset()) {
            long holeStart = next == 0 ? 0 : frames.get(next - 1).extent().length();
            long line = next == 0 ? 1 : frames.get(next - 1).nextLine();
            blank(holeStart, frame.offset(), line, frame.firstLine() - line);
            return true;
        }
        byte[] content = file.content(frame);
        if (content == null) {
            blank(frame.offset(), frame.extent().length(), frame.firstLine(), frame.newlines());
        } else {
            bytes = content;
            at = (int) (offset - frame.offset());
        }
        return true;
    }

    private void blank(long from, long to, long line, long newlines) {
        damage.accept(Gap.damaged(from, line));
        bytes = new byte[(int) Math.min(Frame.CAPACITY, to - offset)];
        at = 0;

        Arrays.fill(bytes, (byte) ' ');
        Arrays.fill(bytes, 0, Math.clamp(from + newlines - offset, 0, bytes.length), (byte) '\n');
    }
}
