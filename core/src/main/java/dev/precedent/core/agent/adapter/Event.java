package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of information parsed from a record. Adapters emit events through {@link EventCollector}. */
public sealed interface Event {
    /**
     * An entry's text and its deduplication keys.
     *
     * @param id stable across copies and rewrites of the record; with the text, it forms the entry's key
     * @param copyKey the key for collapsing with entries of other sources; 0 for the default
     * @param revisable whether a later text with the same id replaces this one
     */
    record Text(String id, String text, long copyKey, boolean revisable) {
        public Text(String id, String text) {
            this(id, text, 0, false);
        }

        /** Collapses with every entry that has the same scope and words. */
        public Text copyOf(String scope, String words) {
            return new Text(id, text, Hashes.of(scope, words.strip()), revisable);
        }

        /** Collapses a subagent's last reply with the same report in its parent's tool result. */
        public Text asReport(String subagent) {
            return copyOf("report of " + subagent, text);
        }

        public Text mayBeRevised() {
            return new Text(id, text, copyKey, true);
        }
    }

    /** An entry that is not part of a call and result pair. */
    record Message(
            Role role, @Nullable String subtype, @Nullable ToolUse tool, Text text) implements Event {}

    /** A tool call. The text's id is the call id. */
    record ToolCall(ToolUse tool, Text text) implements Event {}

    /** A tool result. The text's id is the call id. A null outcome leaves the call open. */
    record ToolResult(Text text, @Nullable Outcome outcome) implements Event {}

    /** Sets an open call's outcome or edited files. */
    record CallUpdate(String callId, @Nullable Outcome outcome, List<String> edited) implements Event {}

    /**
     * Marks the lines from {@code fromLine} to just before the current record as abandoned.
     *
     * @param restoresParent whether to restore the abandoned range that contains the line before them
     */
    record Abandoned(long fromLine, boolean restoresParent) implements Event {}

    /**
     * The token usage of a response.
     *
     * @param model empty for the current model
     * @param singleResponse whether it is one response in the conversation, and so measures the context size
     */
    record TokenUsage(
            long key,
            Tokens tokens,
            @Nullable Double cost,
            String model,
            boolean singleResponse,
            Usage.Basis basis,
            Billing billing)
            implements Event {
        public TokenUsage(String responseId, Tokens tokens, @Nullable Double cost, String model, boolean single) {
            this(
                    Hashes.of("usage", responseId),
                    tokens,
                    cost,
                    model,
                    single,
                    Usage.Basis.WHOLE,
                    single ? Billing.of(tokens) : Billing.UNKNOWN);
        }

        /** A recorded cost in dollars; null if the value is not a number. */
        public static @Nullable Double costIn(Json dollars) {
            return dollars.isNumber() ? dollars.decimal() : null;
        }

        public TokenUsage as(Usage.Basis other) {
            return new TokenUsage(key, tokens, cost, model, singleResponse, other, billing);
        }

        public TokenUsage billed(Billing other) {
            return new TokenUsage(key, tokens, cost, model, singleResponse, basis, other);
        }
    }

    /**
     * Entries that a later record may duplicate. They are kept unless a {@link Retract} retracts them.
     *
     * @param midTurn whether they occurred mid-turn, so that a prompt among them starts no turn
     */
    record Provisional(String label, List<Event> events, boolean midTurn) implements Event {}

    /** Retracts the entries of the {@link Provisional} with this label, if any. */
    record Retract(String label) implements Event {}

    /** The size of the model's context window from this record on. */
    record ContextLimit(long tokens) implements Event {}

    /** Adds a command line to an open call, whose text may not show it. */
    record CallCommand(String callId, String command) implements Event {}

    /** A record, or part of one, that the adapter does not recognise. */
    record Unknown(String type, @Nullable Json part) implements Event {}

    /** Session metadata. */
    sealed interface Fact extends Event {}

    /** A time at which the session was active, for a format whose entries have none. */
    record Active(Instant time) implements Fact {}

    /** The first one wins. */
    record SessionId(String id) implements Fact {}

    /** The first one wins, unless {@code moved} is set. */
    record Project(String folder, boolean moved) implements Fact {}

    /** The git remote of the session's folder. The first one wins. */
    record Remote(String address) implements Fact {}

    record Titled(Title title) implements Fact {}

    /** A title for the session, possibly another, whose {@link LastRecord} has this id. */
    record TitleByLastRecord(String recordId, String title) implements Fact {}

    /** The agent has dropped the earlier conversation from its context. */
    record Compacted() implements Fact {}

    /** Marks these lines as abandoned, such as a prompt that was withdrawn before the model saw it. */
    record AbandonedLines(long first, long last) implements Fact {}

    /** The session began when its user cleared another. */
    record AfterClear() implements Fact {}

    /** Assigns the side files that have this placeholder session id to the current session. */
    record Attached(String session) implements Fact {}

    /** The id of the latest message. See {@link TitleByLastRecord}. */
    record LastRecord(String id) implements Fact {}

    /** The first one wins. */
    record Kind(SessionKind kind) implements Fact {}

    /** The first one wins. */
    record Parent(String id) implements Fact {}

    /** Another agent's session holds the same conversation. */
    record Wraps(String agent, String id) implements Fact {}

    /** A process of the session. Its identity is "PID START_TIME", or empty once it has exited. */
    record SessionProcess(String recordId, String identity) implements Fact {}

    /** This file continues the session's earlier files, and abandons their records from this number on. */
    record Resumes(long sequence) implements Fact {}
}
