package dev.precedent.indexer.ingest.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.ingest.tail.TranscriptStream;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Detects the format of a file outside the agents' folders from its content. */
public final class FormatDetector {
    private static final int SAMPLE_BYTES = 4 << 20;
    private static final int SAMPLE_LINES = 50;
    private static final List<String> SUFFIXES = List.of(
            ".jsonl", ".ndjson", ".json", ".db", ".sqlite", ".sqlite3", ".vscdb", ".zip", ".history.md", ".chat");

    private FormatDetector() {}

    /** Whether a file found in a folder is worth opening. Files named by the user are always opened. */
    public static boolean isCandidate(Path file) {
        String name = FileNames.uncompressed(file);
        return SUFFIXES.stream().anyMatch(name::endsWith)
                || name.contains(".jsonl.")
                || (name.endsWith(".txt") && FileNames.name(file, 1).equals("agent-transcripts"))
                // Kiro's execution logs have no suffix.
                || FileNames.name(file, 1).equals("414d1636299d2b9e4ce7e17fb11f63e9")
                || sideFile(file) != null;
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
        Sample sample = new Sample(file, text, records, text.startsWith("SQLite format 3") ? columns(file) : Map.of());
        // Later agents copied earlier ones' formats, and add a stricter test. A record is surer evidence than a word.
        return Agents.ADAPTERS.reversed().stream()
                .map(adapter -> adapter.detect(sample))
                .filter(Objects::nonNull)
                .min(comparing(name -> name.format() != SourceName.Format.LINES))
                .orElse(null);
    }

    private static Map<String, Set<String>> columns(Path file) throws UnreadableException {
        try (Database database = new Database(file)) {
            Map<String, Set<String>> columns = new HashMap<>();
            for (String table : database.tables()) {
                columns.put(table, database.columns(table));
            }
            return columns;
        } catch (IOException | LinkageError e) {
            throw new UnreadableException(e);
        }
    }

    /** Spilled output and titles have no recognisable content, but their paths are distinctive. */
    private static @Nullable SourceName sideFile(Path file) {
        for (Adapter adapter : Agents.ADAPTERS) {
            SourceName name = adapter.identify(file);
            if (name != null && name.side() && name.isDistinctive()) {
                return name;
            }
        }
        return null;
    }
}
