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

/** Tells by its content whose transcript a file is, for files that lie outside the agents' folders. */
public final class FormatDetector {
    private static final int SAMPLE_BYTES = 4 << 20;
    private static final int SAMPLE_LINES = 50;
    private static final List<String> SUFFIXES = List.of(".jsonl", ".ndjson", ".json", ".db", ".sqlite", ".sqlite3");

    private FormatDetector() {}

    /** Whether a file in a folder is worth opening. A file that the user names is opened whatever it is called. */
    public static boolean isCandidate(Path file) {
        String name = FileNames.uncompressed(file);
        return SUFFIXES.stream().anyMatch(name::endsWith) || sideFile(file) != null;
    }

    /** The source that a file is, or null if it is of no known format. */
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

    /** Spilled output and titles have no content of their own to go by, but their places are unmistakable. */
    private static @Nullable SourceName sideFile(Path file) {
        for (Adapter adapter : Agents.ALL) {
            SourceName name = adapter.identify(file);
            if (name != null && name.side() && name.isDistinctive()) {
                return name;
            }
        }
        return null;
    }

    /** A file that kept its native name is the same source as in the agent's folder. Any other is named by its path. */
    private static SourceName name(Adapter adapter, Path file, SourceName.Format layout) {
        SourceName known = adapter.identify(file);
        if (known != null
                && known.layout() == layout
                && (known.isDistinctive() || !known.subagent().isEmpty())) {
            return known;
        }
        String name = file.resolveSibling(FileNames.uncompressed(file)).toString();
        return SourceName.transcript(adapter.agent(), name, Long.toHexString(Hashes.of(name)), layout);
    }
}
