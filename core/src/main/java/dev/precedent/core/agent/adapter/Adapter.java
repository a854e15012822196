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

/** Knows where one agent keeps its transcripts and what their records mean. Shared by all threads. */
public interface Adapter {
    /** The name that {@code --agent} takes. It is part of every ref's key, so it never changes. */
    String agent();

    /** The folders and files to look in. They need not exist. */
    List<Path> roots(Home home);

    /** What a file under a root is, by its path alone; null if it holds no history. */
    @Nullable
    SourceName identify(Path file);

    /** Whether a file that {@link #identify} passes over is known to hold no history. {@code doctor} names all others. */
    default boolean ignores(Path file) {
        return false;
    }

    /** The parts of a file that hold something and are not read, such as a database's unknown tables. */
    default List<String> unreadParts(Path file) throws IOException {
        return List.of();
    }

    /** The other files and folders that an extracted file is read from. When one changes, it is read again. */
    default List<Path> companions(Path file) {
        return List.of();
    }

    /** Whether a line of a file that lies anywhere is surely this agent's, and no other's. */
    boolean recognisesRecord(Json record);

    /** The same for a file that is not one record a line, given the text that it starts with. */
    default boolean recognisesFile(Path file, String start) {
        return false;
    }

    /** The folder that a file's session worked in, for an agent that writes it only beside the transcript. */
    default @Nullable String projectOf(Path file) throws IOException {
        return null;
    }

    /** The session that wrote a record, for an agent whose forks copy records as they are; else empty. */
    default String writerOf(Json record) {
        return "";
    }

    /** The words of the command that takes a session up again; none if there is no such command. */
    default List<String> resume(String id, String file) {
        return List.of();
    }

    /** The variable in which the agent tells the commands that it runs its session's id; empty if it has none. */
    default String sessionVariable() {
        return "";
    }

    /** Tokens by model, where the agent keeps totals that outlive its transcripts. */
    default Map<String, Tokens> lifetimeTokens(Home home) {
        return Map.of();
    }

    /** The fields that {@link #read} does not need, or needs so rarely that it asks for the whole record then. */
    default SkippedFields pruning() {
        return SkippedFields.NONE;
    }

    /**
     * Turns one record into events. The result must depend on nothing but the record and the state, since reading may
     * stop after any record and go on in another process.
     */
    void read(RawRecord record, AdapterState state, EventCollector events);

    /** What a side file of plain text is. */
    default TextFile textFile(SourceName name) {
        return TextFile.OUTPUT;
    }

    /** The prompts of a {@linkplain SourceName#promptLog prompt log}: at least those from a byte offset on. */
    default List<LoggedPrompt> loggedPrompts(Path file, long offset) throws IOException {
        return List.of();
    }

    /** What all versions of an extracted record have in common, and no other record of its source has; or empty. */
    default String rowId(SourceName source, Json record) {
        return "";
    }

    /** Hands over the current records of a file whose layout is {@code SNAPSHOT}. */
    default void extract(Path file, SourceName name, RecordSink extraction) throws IOException {
        extraction.add(name, RecordSink.document(file));
    }
}
