package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.SkippedFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Identifies and parses the files of one format of an {@link Agent}. Implementations must be thread-safe. */
public interface Adapter {
    /** The name that {@code --agent} takes. It is part of every ref's key, so it never changes. */
    String agent();

    /** Whether a source is of this format, where the agent has several. */
    default boolean owns(SourceName source) {
        return false;
    }

    /** Whether to scan a folder, given relative to its root. */
    default boolean enters(Path folder) {
        return true;
    }

    /** Classifies a file under a root without opening it; null if it holds no history. */
    @Nullable
    SourceName identify(Path file);

    /** Whether a file that {@link #identify} rejects is known to hold no history. {@code doctor} lists the rest. */
    default boolean ignores(Path file) {
        return false;
    }

    /** The non-empty parts of a file that are not read, such as a database's unknown tables. */
    default List<String> unreadParts(Path file) throws IOException {
        return List.of();
    }

    /** Other files and folders that {@link #extract} reads. A change to any of them triggers it again. */
    default List<Path> companions(Path file) {
        return List.of();
    }

    /** The files that have this one among their {@link #companions}, so that a watcher need not poll them. */
    default List<Path> readWith(Path companion) {
        return List.of();
    }

    /** Names a file outside the roots, if its content shows it to be of this format. */
    default @Nullable SourceName detect(Sample sample) {
        return null;
    }

    /** The session's working folder, for an agent that stores it outside the transcript. */
    default @Nullable String projectOf(Path file) throws IOException {
        return null;
    }

    /** The session that wrote a record, for an agent whose forks copy records unchanged; else empty. */
    default String writerOf(Json record) {
        return "";
    }

    /** Tokens by model, where the agent keeps totals that outlive its transcripts. */
    default Map<String, Tokens> lifetimeTokens(Home home) {
        return Map.of();
    }

    /** The fields that the parser may skip, because {@link #read} rarely or never needs them. */
    default SkippedFields skippedFields() {
        return SkippedFields.NONE;
    }

    /**
     * Turns one record into events. The result must depend only on the record and the state, since reading may stop
     * after any record and resume in another process.
     */
    void read(RawRecord record, AdapterState state, EventCollector events);

    /** Whether the last record of a {@code SNAPSHOT} source is its whole file, which can then be written again. */
    default boolean isArchivedWhole(SourceName name) {
        return false;
    }

    /** How to index a plain-text side file. */
    default TextFile textFile(SourceName name) {
        return TextFile.OUTPUT;
    }

    /** The prompts of a {@linkplain SourceName#promptLog prompt log}: at least those from a byte offset on. */
    default List<LoggedPrompt> loggedPrompts(Path file, long offset) throws IOException {
        return List.of();
    }

    /** An id that all versions of an extracted record share, unique within its source; or empty. */
    default String rowId(SourceName source, Json record) {
        return "";
    }

    /** Emits the current records of a file whose format is {@code SNAPSHOT}. */
    default void extract(Path file, SourceName name, RecordSink sink) throws IOException {
        sink.add(name, JsonFiles.document(file));
    }
}
