package dev.precedent.indexer.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads and appends to the logs of managed sessions. Each record is one write, so several processes may append. */
public record SessionLogs(Store store) {
    private static final String SUFFIX = ".jsonl";

    public List<SessionLog> all() throws IOException {
        List<SessionLog> logs = new ArrayList<>();
        for (Path file : files()) {
            SessionLog.parse(file.toString(), Disk.read(file)).ifPresent(logs::add);
        }
        return logs;
    }

    /** Includes any that cannot be parsed. */
    public List<Path> files() throws IOException {
        return Disk.children(store.sessionLogs()).stream()
                .filter(file -> file.toString().endsWith(SUFFIX))
                .toList();
    }

    public Optional<SessionLog> read(SourceKey key) throws IOException {
        return SessionLog.parse(file(key, SUFFIX).toString(), Disk.read(file(key, SUFFIX)));
    }

    /** A file beside a log, which is deleted with it. */
    public Path file(SourceKey key, String suffix) {
        return store.sessionLogs().resolve(key + suffix);
    }

    /** Writes a log or, if one of its key exists, adds the records that it lacks. */
    public SessionLog merge(List<Json> records) throws IOException {
        SourceKey key = new SessionLog("", records).key();
        List<Json> own = read(key).map(SessionLog::records).orElse(List.of());
        Set<String> known = own.stream().map(Json::toString).collect(toSet());
        List<Json> added = records.stream()
                .skip(own.isEmpty() ? 0 : 1)
                .filter(record -> !known.contains(record.toString()))
                .toList();
        if (own.isEmpty()) {
            Disk.createFolder(store.sessionLogs());
            Disk.replace(
                    file(key, SUFFIX),
                    added.stream().map(record -> record + "\n").collect(joining()));
        } else {
            for (Json record : added) {
                append(key, record);
            }
        }
        return read(key).orElseThrow();
    }

    /** Does nothing if the session has been removed. */
    public void append(SourceKey key, Json record) throws IOException {
        String text = Disk.read(file(key, SUFFIX));
        try {
            Files.writeString(
                    file(key, SUFFIX),
                    (text.endsWith("\n") ? "" : "\n") + record + "\n",
                    StandardOpenOption.APPEND,
                    StandardOpenOption.SYNC);
        } catch (NoSuchFileException removed) {
            return;
        }
    }

    public void removeForgotten(Tombstones tombstones) throws IOException {
        for (SessionLog log : all()) {
            if (tombstones.covers(log)) {
                remove(log.key());
            }
        }
    }

    public void remove(SourceKey key) throws IOException {
        for (Path file : Disk.children(store.sessionLogs())) {
            if (FileNames.name(file, 0).startsWith(key + ".")) {
                Files.deleteIfExists(file);
            }
        }
    }
}
