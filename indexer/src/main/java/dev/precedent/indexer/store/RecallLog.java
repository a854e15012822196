package dev.precedent.indexer.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.feature.recall.Recalled;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Records what hooks have injected, in a file for each session, so that nothing is injected twice. It holds refs and no
 * text, so {@code forget} has nothing to erase here.
 */
public record RecallLog(Store store) {
    private static final Duration KEPT = Duration.ofDays(30);

    /** One block. */
    public record Item(
            Instant time,
            String agent,
            String session,
            Moment moment,
            @JsonIgnore String checksum,
            List<String> refs) {
        private String line() {
            return String.join(" ", time.toString(), agent, session, moment.label(), checksum, String.join(",", refs))
                    + "\n";
        }

        /** Empty for a line that was cut short. */
        private static Optional<Item> parse(String line) {
            String[] fields = line.split(" ", -1);
            try {
                return fields.length != 6
                        ? Optional.empty()
                        : Optional.of(new Item(
                                Instant.parse(fields[0]),
                                fields[1],
                                fields[2],
                                Labelled.parse(Moment.values(), "moment", fields[3]),
                                fields[4],
                                List.of(fields[5].split(",", -1))));
            } catch (DateTimeException | PrecedentException damaged) {
                return Optional.empty();
            }
        }
    }

    private Path folder() {
        return store.folder().resolve("recalled");
    }

    private Path file(String session) {
        return folder().resolve(Long.toHexString(Hashes.of(session)));
    }

    /** The refs and checksums that a session has been shown. The start block only names topics, so its refs may come again. */
    public Set<String> shown(String session) throws IOException {
        return read(file(session))
                .flatMap(item -> Stream.concat(
                        Stream.of(item.checksum()),
                        item.moment() == Moment.START ? Stream.empty() : item.refs().stream()))
                .collect(toSet());
    }

    /** Returns false if the block is already there, as when two hooks of one session ran at once. */
    public boolean add(String agent, String session, Instant now, Recalled recalled) throws IOException {
        Item item = new Item(
                now,
                agent,
                session.replaceAll("[^\\w.:-]", "_"),
                recalled.moment(),
                recalled.checksum(),
                recalled.quotes().stream().map(quote -> quote.ref().record()).toList());
        Disk.createFolder(folder());
        // A file lock excludes only other processes. On Windows it also bars reading, so it covers a byte past the end.
        synchronized (RecallLog.class) {
            try (FileChannel channel = Disk.openToWrite(file(session));
                    FileLock lock = channel.lock(Long.MAX_VALUE - 1, 1, false)) {
                if (new String(Channels.newInputStream(channel).readAllBytes(), UTF_8)
                        .contains(" " + item.checksum() + " ")) {
                    return false;
                }
                Disk.write(channel, ByteBuffer.wrap(item.line().getBytes(UTF_8)));
                return true;
            }
        }
    }

    public List<Item> of(String session) throws IOException {
        return read(file(session)).toList();
    }

    /** The newest first. */
    public List<Item> all() throws IOException {
        List<Item> items = new ArrayList<>();
        for (Path file : Disk.children(folder())) {
            read(file).forEach(items::add);
        }
        items.sort(comparing(Item::time).reversed());
        return items;
    }

    public void removeOld(Instant now) throws IOException {
        for (Path file : Disk.children(folder())) {
            if (file.toFile().lastModified() < now.minus(KEPT).toEpochMilli()) {
                Files.deleteIfExists(file);
            }
        }
    }

    private static Stream<Item> read(Path file) throws IOException {
        return Disk.read(file).lines().flatMap(line -> Item.parse(line).stream());
    }
}
