package dev.precedent.indexer.store.archive;

import dev.precedent.core.model.Source;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Merges the small frames of a file that grew line by line, since they compress badly.
 *
 * <p>A file is rewritten once they have enlarged it by a fixed ratio, so the amortized cost is linear.
 */
final class Repacker {
    private static final double MAX_WASTE = 0.2;
    /** Every append reads all headers, so the number that could be merged is limited too. */
    private static final int MAX_EXTRA_FRAMES = 4096;

    private Repacker() {}

    static boolean isWorthwhile(ArchiveFile file) {
        long waste = 0;
        int extra = 0;
        for (List<Frame> run : runs(file)) {
            LongSummaryStatistics sizes = run.stream().mapToLong(Frame::size).summaryStatistics();
            waste += sizes.getSum() - sizes.getMax();
            extra += run.size() - 1;
        }
        return extra > MAX_EXTRA_FRAMES || waste > MAX_WASTE * (file.end() - waste);
    }

    /** Copies an intact file, with a single metadata frame, to a temporary file beside the path that it is meant for. */
    static Path repack(ArchiveFile file, Source source, Path path) throws IOException {
        Path temp = Archive.tempBeside(path);
        Files.deleteIfExists(temp);
        try (ArchiveFile repacked = new ArchiveFile(Disk.openToWrite(temp), file.shared)) {
            new FrameWriter(repacked).write(source);
            for (List<Frame> run : runs(file)) {
                copy(file, run, repacked);
            }
            repacked.channel.force(true);
        }
        return temp;
    }

    private static void copy(ArchiveFile file, List<Frame> run, ArchiveFile target) throws IOException {
        Frame last = run.getLast();
        if (run.size() == 1) {
            new FrameWriter(target)
                    .write(requireIntact(file.compressed(last)), last.newlines(), last.extent(), last.contentCrc());
            return;
        }
        ByteBuffer content = ByteBuffer.allocate(
                (int) (last.extent().length() - run.getFirst().offset()));
        for (Frame frame : run) {
            content.put(requireIntact(file.content(frame)));
        }
        new FrameWriter(target).write(content.array(), content.capacity(), last.extent());
    }

    private static <T> T requireIntact(@Nullable T read) throws IOException {
        if (read == null) {
            throw new IOException("an archive frame is damaged");
        }
        return read;
    }

    /** Groups adjacent frames that fit in one. A shared piece keeps its own. */
    private static List<List<Frame>> runs(ArchiveFile file) {
        List<List<Frame>> runs = new ArrayList<>();
        for (Frame frame : file.frames) {
            if (runs.isEmpty()
                    || file.isShared(frame)
                    || file.isShared(runs.getLast().getLast())
                    || frame.extent().length() - runs.getLast().getFirst().offset() > Frame.CAPACITY) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(frame);
        }
        return runs;
    }
}
