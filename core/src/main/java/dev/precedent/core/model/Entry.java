package dev.precedent.core.model;

import dev.precedent.core.text.Span;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry is one message, tool call, result or other text of a transcript: the unit of search.
 *
 * @param subtype the kind of a summary, or {@link #MALFORMED}
 * @param selfCall whether it is a call of Precedent itself, or that call's result
 * @param superseded whether a later record changed its text; it can then be read but not searched
 */
public record Entry(
        Identity identity,
        Location location,
        Metadata metadata,
        Role role,
        @Nullable String subtype,
        @Nullable ToolUse tool,
        String text,
        boolean selfCall,
        boolean superseded) {

    /** The subtype of an unparsed line that is no JSON object, as opposed to a record of an unknown type. */
    public static final String MALFORMED = "malformed";

    /**
     * The hashes that identify an entry.
     *
     * @param key equal for duplicates in one source, which are dropped
     * @param copy equal for copies in other sources, which collapse into one hit
     * @param slot equal for all versions of a text that is edited in place; or 0
     */
    public record Identity(long key, long copy, long slot) {}

    /**
     * An entry's position in its source.
     *
     * @param part its index among the entries of its record
     * @param column its offset in code points in the record's text, which is the entries' texts joined by newlines
     */
    public record Location(SourceKey source, long line, int part, int column) {
        public Ref ref() {
            return new Ref(source, line);
        }
    }

    /**
     * The state of the session at an entry.
     *
     * @param clock its time in milliseconds or, if it has none, the last time recorded before it
     * @param turn the line of the prompt that began its turn
     * @param message how many prompts, replies and summaries precede it in its source
     * @param sequence the record's number in a session that spans files; or -1
     * @param delegated whether a subagent wrote it into its parent's transcript
     */
    public record Metadata(
            @Nullable Instant time,
            long clock,
            long turn,
            long message,
            long sequence,
            @Nullable String model,
            @Nullable String branch,
            boolean delegated) {}

    public @Nullable Outcome outcome() {
        return tool == null ? null : tool.outcome();
    }

    public Entry with(ToolUse newTool) {
        return new Entry(identity, location, metadata, role, subtype, newTool, text, selfCall, superseded);
    }

    public Entry superseded(boolean value) {
        return new Entry(identity, location, metadata, role, subtype, tool, text, selfCall, value);
    }

    public boolean isFailure() {
        return role == Role.TOOL_RESULT && outcome() == Outcome.ERROR;
    }

    /** The span of a shell call's only command in its text, where the other arguments follow it. */
    public Optional<Span> command() {
        if (role != Role.TOOL_CALL || tool == null || tool.commands().size() != 1) {
            return Optional.empty();
        }
        String command = tool.commands().getFirst();
        return text.startsWith(command) ? Optional.of(new Span(0, command.length())) : Optional.empty();
    }
}
