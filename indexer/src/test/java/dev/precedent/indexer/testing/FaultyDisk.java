package dev.precedent.indexer.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.tests.mockfile.FilterFileChannel;
import org.apache.lucene.tests.mockfile.FilterFileSystemProvider;
import org.apache.lucene.tests.mockfile.FilterOutputStream2;

/** A file system that fails on cue, and afterwards can lose whatever had not been made durable. */
public final class FaultyDisk extends FilterFileSystemProvider {
    private final int failingStep;
    private final boolean staysDown;
    private final Map<Path, byte[]> durable = new HashMap<>();
    private final Set<Path> unsyncedNames = new HashSet<>();
    private int steps;

    /** @param staysDown whether all later steps fail too, as when the power goes */
    public FaultyDisk(int failingStep, boolean staysDown) {
        super("faulty://", FileSystems.getDefault());
        this.failingStep = failingStep;
        this.staysDown = staysDown;
    }

    public synchronized boolean hasFailed() {
        return steps >= failingStep;
    }

    private synchronized void step() throws IOException {
        if (++steps == failingStep || (staysDown && steps > failingStep)) {
            throw new IOException("No space left on device");
        }
    }

    private synchronized void opening(Path file) throws IOException {
        step();
        if (!Files.exists(file)) {
            unsyncedNames.add(file);
            durable.put(file, new byte[0]);
        } else if (!durable.containsKey(file)) {
            durable.put(file, Files.readAllBytes(file));
        }
    }

    private synchronized void forcing(Path path) throws IOException {
        step();
        if (Files.isDirectory(path)) {
            unsyncedNames.removeIf(name -> name.getParent().equals(path));
        } else {
            durable.put(path, Files.readAllBytes(path));
        }
    }

    /** Unsynced files vanish, and unsynced bytes are dropped, cut short, zeroed or damaged. */
    public synchronized void losePower(Random random) throws IOException {
        for (Map.Entry<Path, byte[]> file : new TreeMap<>(durable).entrySet()) {
            if (!Files.exists(file.getKey())) {
                continue;
            }
            byte[] now = Files.readAllBytes(file.getKey());
            int safe = file.getValue().length;
            if (unsyncedNames.contains(file.getKey()) && random.nextBoolean()) {
                Files.delete(file.getKey());
            } else if (now.length > safe) {
                int somewhere = random.nextInt(safe, now.length);
                switch (random.nextInt(4)) {
                    case 0 -> now = file.getValue();
                    case 1 -> now = Arrays.copyOf(now, somewhere);
                    case 2 -> Arrays.fill(now, somewhere, now.length, (byte) 0);
                    default -> now[somewhere] ^= 0x10;
                }
                Files.write(file.getKey(), now);
            }
        }
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        opening(toDelegate(path));
        return new FilterOutputStream2(super.newOutputStream(path, options)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                step();
                super.write(bytes, offset, length);
            }
        };
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        if (options.contains(StandardOpenOption.CREATE)) {
            opening(toDelegate(path));
        }
        return new FilterFileChannel(super.newFileChannel(path, options, attributes)) {
            @Override
            public int write(ByteBuffer bytes) throws IOException {
                step();
                return super.write(bytes);
            }

            @Override
            public void force(boolean metadata) throws IOException {
                forcing(toDelegate(path));
            }
        };
    }

    @Override
    public synchronized void move(Path from, Path to, CopyOption... options) throws IOException {
        step();
        super.move(from, to, options);
        durable.remove(toDelegate(to));
        byte[] content = durable.remove(toDelegate(from));
        if (content != null) {
            durable.put(toDelegate(to), content);
        }
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        step();
        super.createDirectory(folder, attributes);
    }

    @Override
    public void delete(Path path) throws IOException {
        step();
        super.delete(path);
    }

    @Override
    public boolean deleteIfExists(Path path) throws IOException {
        step();
        return super.deleteIfExists(path);
    }
}
