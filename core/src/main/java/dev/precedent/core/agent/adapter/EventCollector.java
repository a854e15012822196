package dev.precedent.core.agent.adapter;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects one record's events and their shared metadata. Blank metadata is ignored. Not thread-safe. */
public final class EventCollector {
    private final List<Event> list = new ArrayList<>();
    private @Nullable Instant time;
    private String model = "";
    private String branch = "";
    private long sequence = -1;
    private boolean delegated;

    /** Sets the record's time. Without one, its entries have no time. */
    public void at(@Nullable Instant recorded) {
        time = recorded;
    }

    /** Applies to later records too. */
    public void usingModel(String name) {
        model = name;
    }

    /** Applies to later records too. */
    public void onBranch(String name) {
        branch = name;
    }

    /** Sets the record's sequence number, in a session that spans files. */
    public void atSequence(long number) {
        sequence = number;
    }

    /** Marks a record that a subagent wrote into its parent's transcript. */
    public void bySubagent() {
        delegated = true;
    }

    public void add(Event event) {
        list.add(event);
    }

    /** Runs {@code reader} on a new collector, and returns the events. */
    public static List<Event> of(Consumer<EventCollector> reader) {
        EventCollector events = new EventCollector();
        reader.accept(events);
        return events.list;
    }

    /** Adds an entry that is neither a call nor a result. For the id, see {@link Event.Text}. */
    public void say(Role role, String id, String text) {
        say(role, new Event.Text(id, text));
    }

    public void say(Role role, Event.Text text) {
        add(new Event.Message(role, null, null, text));
    }

    /** Adds a user message or, for a subagent, its parent's task as a tool call. */
    public void prompt(Event.Text text, boolean toSubagent) {
        add(
                toSubagent
                        ? new Event.Message(Role.TOOL_CALL, null, ToolUse.of("task", ToolKind.AGENT), text)
                        : new Event.Message(Role.USER, null, null, text));
    }

    /** Adds boilerplate. It is keyed by text alone, so repeats within a source are one entry. */
    public void injected(String text) {
        say(Role.SYSTEM, "", text);
    }

    /** Adds a summary of the kind that the subtype names, such as {@code compaction} or {@code recap}. */
    public void summary(String subtype, String id, String text) {
        add(new Event.Message(Role.SUMMARY, subtype, null, new Event.Text(id, text)));
    }

    /** Adds the summary that has replaced the earlier conversation in the model's context. */
    public void compaction(String id, String summary) {
        summary("compaction", id, summary);
        add(new Event.Compacted());
    }

    /**
     * Marks the lines from {@code line} to just before this record as abandoned.
     *
     * @param line a line number as {@link AdapterState} holds it; empty if it is not known
     */
    public void rewoundTo(String line) {
        if (!line.isEmpty()) {
            add(new Event.Abandoned(Long.parseLong(line), false));
        }
    }

    /** Adds a call or result that has no counterpart. */
    public void unpaired(Role role, ToolUse tool, Event.Text text) {
        add(new Event.Message(role, null, tool, text));
    }

    public void call(String callId, ToolUse tool, String text) {
        add(new Event.ToolCall(tool, new Event.Text(callId, text)));
    }

    public void result(String callId, String text, @Nullable Outcome outcome) {
        add(new Event.ToolResult(new Event.Text(callId, text), outcome));
    }

    /** Adds a shell command that is recorded as its text alone, such as one that the user ran with {@code !}. */
    public void command(String callId, String toolName, String command) {
        call(callId, ToolUse.of(toolName, ToolKind.SHELL).withCommand(command), command);
    }

    /** Adds the user's refusal of a call, with the reason that they typed, if any. */
    public void refused(String callId, String reason) {
        result(callId, "The user refused this call.", Outcome.ERROR);
        say(Role.USER, callId, reason);
    }

    /** Adds the user's answers, each after its question, since "Yes" alone would mean nothing. */
    public void answered(String callId, Map<String, String> byQuestion) {
        result(callId, "", Outcome.OK);
        say(
                Role.USER,
                callId,
                byQuestion.entrySet().stream()
                        .filter(answer -> !answer.getValue().isBlank())
                        .map(answer -> (answer.getKey() + " " + answer.getValue()).strip())
                        .collect(joining("\n")));
    }

    /** Adds the usage of one response in the conversation. A later one with the same id replaces it. */
    public void usage(String responseId, Tokens tokens) {
        usage(responseId, tokens, Json.MISSING);
    }

    public void usage(String responseId, Tokens tokens, Json dollars) {
        usage(responseId, tokens, dollars, Billing.of(tokens));
    }

    public void usage(String responseId, Tokens tokens, Json dollars, Billing billing) {
        if (!tokens.equals(Tokens.NONE)) {
            add(new Event.TokenUsage(responseId, tokens, Event.TokenUsage.costIn(dollars), "", true).billed(billing));
        }
    }

    /** Adds usage that is summed over responses, or was incurred outside the conversation. */
    public void otherUsage(String id, String byModel, Tokens tokens, Json dollars) {
        if (!tokens.equals(Tokens.NONE) || dollars.decimal() > 0) {
            add(new Event.TokenUsage(id, tokens, Event.TokenUsage.costIn(dollars), byModel, false));
        }
    }

    /** Withdraws the usage that was added under this id. */
    public void retractUsage(String id) {
        add(new Event.TokenUsage(id, Tokens.NONE, null, "", false));
    }

    public void contextLimit(long tokens) {
        if (tokens > 0) {
            add(new Event.ContextLimit(tokens));
        }
    }

    /** Reports a record that the adapter does not recognise, to be counted and searched as plain text. */
    public void unknown(String type) {
        add(new Event.Unknown(type, null));
    }

    /** The same for a part of a record. */
    public void unknown(String type, Json part) {
        add(new Event.Unknown(type, part));
    }

    public void session(String id) {
        addUnlessBlank(id, new Event.SessionId(id));
    }

    public void project(String folder) {
        addUnlessBlank(folder, new Event.Project(folder, false));
    }

    /** Adds a time of the session itself. The record's entries do not get it. */
    public void activeAt(Json timestamp) {
        Instant active = Timestamps.parse(timestamp);
        if (active != null) {
            add(new Event.Active(active));
        }
    }

    /** Marks the session as a subagent of another, if that is named. */
    public void subagentOf(String parentId) {
        parent(parentId);
        addUnlessBlank(parentId, new Event.Kind(SessionKind.SUBAGENT));
    }

    /** Marks another session as a subagent of this one, for a format in which only the parent says so. */
    public void startedSubagent(String sessionId) {
        add(new Event.Attached(SourceName.child(sessionId)));
    }

    public void remote(String address) {
        addUnlessBlank(address, new Event.Remote(address));
    }

    /** Unlike {@link #project}, it replaces the folder that was named before. */
    public void movedTo(String folder) {
        addUnlessBlank(folder, new Event.Project(folder, true));
    }

    public void title(String text, Title.Origin origin) {
        addUnlessBlank(text, new Event.Titled(new Title(text, origin)));
    }

    public void parent(String id) {
        addUnlessBlank(id, new Event.Parent(id));
    }

    public void kind(SessionKind kind) {
        add(new Event.Kind(kind));
    }

    private void addUnlessBlank(String value, Event event) {
        if (!value.isBlank()) {
            add(event);
        }
    }

    public List<Event> list() {
        return list;
    }

    public @Nullable Instant time() {
        return time;
    }

    public String model() {
        return model;
    }

    public String branch() {
        return branch;
    }

    public long sequence() {
        return sequence;
    }

    public boolean delegated() {
        return delegated;
    }
}
