package dev.precedent.indexer.ingest.discover;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Detects the format of a file outside the agents' folders from its content. */
public final class FormatDetector {
    private static final int SAMPLE_BYTES = 4 << 20;
    private static final int SAMPLE_LINES = 50;
    private static final List<String> SUFFIXES = List.of(".jsonl", ".ndjson", ".json", ".db", ".sqlite", ".sqlite3");

    private FormatDetector() {}

    /** Whether a file found in a folder is worth opening. Files named by the user are always opened. */
    public static boolean isCandidate(Path file) {
        String name = FileNames.uncompressed(file);
        return SUFFIXES.stream().anyMatch(name::endsWith) || sideFile(file) != null;
    }

    /** Returns the file's source name, or null for an unknown format. */
    public static @Nullable SourceName of(Path file) throws IOException {
        SourceName side = sideFile(file);
        if (side != null) {
            return side;
        }
        byte[] head;
        try (InputStream in = TranscriptStream.open(file)) {
            head = in.readNBytes(SAMPLE_BYTES);
        }
        String text = new String(head, UTF_8);
        List<Json> records = text.lines()
                .limit(SAMPLE_LINES)
                .flatMap(line -> JsonReader.parse(line).stream())
                .toList();
        for (Json record : records) {
            for (Adapter adapter : Agents.ALL) {
                if (adapter.recognisesRecord(record)) {
                    return name(adapter, file, SourceName.Format.LINES);
                }
            }
        }
        for (Adapter adapter : Agents.FORMATS) {
            if (adapter.recognisesFile(file, text)) {
                return name(adapter, file, SourceName.Format.SNAPSHOT);
            }
        }
        return null;
    }

    /** Spilled output and titles have no recognisable content, but their paths are distinctive. */
    private static @Nullable SourceName sideFile(Path file) {
        for (Adapter adapter : Agents.ALL) {
            SourceName name = adapter.identify(file);
            if (name != null && name.side() && name.isDistinctive()) {
                return name;
            }
        }
        return null;
    }

    /** A file with its native name is the same source as in the agent's folder. Others are named by path. */
    private static SourceName name(Adapter adapter, Path file, SourceName.Format layout) {
        SourceName known = adapter.identify(file);
        if (known != null
                && known.format() == layout
                && (known.isDistinctive() || !known.subagent().isEmpty())) {
            return known;
        }
        String name = file.resolveSibling(FileNames.uncompressed(file)).toString();
        return SourceName.transcript(adapter.agent(), name, Long.toHexString(Hashes.of(name)), layout);
    }
}
