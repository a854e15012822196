package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a record means. Adapters make these through {@link EventCollector}. */
public sealed interface Event {
    /**
     * The text of an entry, and how it is known again.
     *
     * @param id what copies and rewrites of the record keep; with the text, it is the entry's key
     * @param copy overrides which entries elsewhere it collapses with; or 0
     * @param revisable whether a later text with the same id takes this one's place
     */
    record Text(String id, String text, long copy, boolean revisable) {
        public Text(String id, String text) {
            this(id, text, 0, false);
        }

        /** Collapses with every entry that passes on the same words in the same scope. */
        public Text copyOf(String scope, String words) {
            return new Text(id, text, Hashes.of(scope, words.strip()), revisable);
        }

        public Text mayBeRevised() {
            return new Text(id, text, copy, true);
        }
    }

    /** An entry that belongs to no other. */
    record Said(
            Role role, @Nullable String subtype, @Nullable ToolUse tool, Text text) implements Event {}

    /** A tool call, whose text's id is the call's id. */
    record Called(ToolUse tool, Text text) implements Event {}

    /** The result of the call with its text's id. With no outcome, the call stays open for a later one. */
    record Returned(Text text, @Nullable Outcome outcome) implements Event {}

    /** Amends an open call. */
    record Ended(String callId, @Nullable Outcome outcome, List<String> edited) implements Event {}

    /**
     * The lines from this one up to the current record are undone.
     *
     * @param revives whether the line before them is live again, even if its own branch had been undone
     */
    record Undone(long fromLine, boolean revives) implements Event {}

    /**
     * What a response used.
     *
     * @param model empty for the one at work
     * @param single whether it is one response of the conversation, and so tells how full the context was
     */
    record Used(long key, Tokens tokens, @Nullable Double cost, String model, boolean single, Usage.Basis basis)
            implements Event {
        public Used(String responseId, Tokens tokens, @Nullable Double cost, String model, boolean single) {
            this(Hashes.of("usage", responseId), tokens, cost, model, single, Usage.Basis.WHOLE);
        }

        public Used as(Usage.Basis other) {
            return new Used(key, tokens, cost, model, single, other);
        }
    }

    /**
     * Entries that a later record may turn out to hold too. They stand unless that record {@link Replaces} them.
     *
     * @param interjected whether a prompt among them was typed during a turn, and so begins none
     */
    record StandIn(String label, List<Event> events, boolean interjected) implements Event {}

    /** Takes back the entries of a {@link StandIn}, if there is one with this label. */
    record Replaces(String label) implements Event {}

    /** The size of the model's context window from this record on. */
    record ContextLimit(long tokens) implements Event {}

    /** An open call has run this command line, which its text may not show. */
    record Ran(String callId, String command) implements Event {}

    /** The record, or a part of it, is of a shape that the adapter does not know. */
    record Unknown(String type, @Nullable Json part) implements Event {}

    /** Something about the session as a whole. */
    sealed interface Fact extends Event {}

    /** The first one counts. */
    record SessionId(String id) implements Fact {}

    /** The first one counts, unless the session was {@code moved}. */
    record Project(String folder, boolean moved) implements Fact {}

    record Titled(Title title) implements Fact {}

    /** A title for the session, possibly another, whose {@link LastRecord} has this id. */
    record TitledElsewhere(String recordId, String title) implements Fact {}

    /** The agent has dropped what came before from its context. */
    record Compacted() implements Fact {}

    /** The prompt on this line was taken back before the model saw it. */
    record Unsent(long line) implements Fact {}

    /** The session began when its user cleared another. */
    record AfterClear() implements Fact {}

    /** The side files whose names give this session belong to the one at hand. */
    record Attached(String session) implements Fact {}

    record LastRecord(String id) implements Fact {}

    /** The first one counts. */
    record Driven(SessionKind kind) implements Fact {}

    /** The first one counts. */
    record Parent(String id) implements Fact {}

    /** Another agent's session holds the same conversation. */
    record Wraps(String agent, String id) implements Fact {}

    /** A process that works for the session, as its id and start time with a space between; empty once it has ended. */
    record Worker(String recordId, String identity) implements Fact {}

    /** This file takes over from the session's earlier ones, whose records from this number on are undone. */
    record Resumes(long sequence) implements Fact {}
}
