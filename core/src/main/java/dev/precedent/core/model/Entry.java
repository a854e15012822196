package dev.precedent.core.model;

import dev.precedent.core.text.Span;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was said or done: the unit that is searched and cited.
 *
 * @param subtype the kind of a summary, or {@link #MALFORMED}
 * @param selfCall whether it is a call of Precedent itself, or that call's result
 * @param superseded whether a later record changed its text; it then leaves search but still reads
 */
public record Entry(
        Identity identity,
        Location place,
        Metadata setting,
        Role role,
        @Nullable String subtype,
        @Nullable ToolUse tool,
        String text,
        boolean selfCall,
        boolean superseded) {

    /** The subtype of an unparsed line that is no JSON object, as opposed to a record of an unknown type. */
    public static final String MALFORMED = "malformed";

    /**
     * How an entry is known again.
     *
     * @param key equal for a repetition in the same source, which is dropped
     * @param copy equal for the same words in other sources, which collapse into one hit
     * @param slot equal for the versions of a text that is changed in place; or 0
     */
    public record Identity(long key, long copy, long slot) {}

    /**
     * Where an entry stands.
     *
     * @param part its number among the entries of its record, from 0
     * @param column where it starts in the record's text, which is its entries' texts with a newline between them
     */
    public record Location(SourceKey source, long line, int part, int column) {
        public Ref ref() {
            return new Ref(source, line);
        }
    }

    /**
     * The circumstances of an entry.
     *
     * @param clock the latest time recorded up to here, in milliseconds; it orders entries that have none
     * @param turn the line of the prompt that began this exchange
     * @param message how many prompts and replies precede it in its source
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
        return new Entry(identity, place, setting, role, subtype, newTool, text, selfCall, superseded);
    }

    public Entry superseded(boolean value) {
        return new Entry(identity, place, setting, role, subtype, tool, text, selfCall, value);
    }

    /** Whether it is the result of a call that failed. */
    public boolean isFailure() {
        return role == Role.TOOL_RESULT && outcome() == Outcome.ERROR;
    }

    /** Where a shell call's command stands in its text, which goes on with the call's other arguments. */
    public Optional<Span> command() {
        if (role != Role.TOOL_CALL || tool == null || tool.commands().size() != 1) {
            return Optional.empty();
        }
        String command = tool.commands().getFirst();
        return text.startsWith(command) ? Optional.of(new Span(0, command.length())) : Optional.empty();
    }
}
