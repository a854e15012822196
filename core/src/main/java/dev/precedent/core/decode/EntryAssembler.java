package dev.precedent.core.decode;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.agent.adapter.TextFile;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.shell.FileViewers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds entries from an adapter's events: numbers them, derives their keys and pairs results with calls. */
final class EntryAssembler {
    /** The table of the saved state that holds the values below, so that the next batch continues from them. */
    private static final String TABLE = "recorder";

    private static final String CLOCK = "clock";
    private static final String TURN = "turn";
    private static final String MESSAGES = "messages";
    private static final String MODEL = "model";
    private static final String BRANCH = "branch";
    private static final String CONTEXT_LIMIT = "context limit";
    private static final String PROVISIONAL_TITLE = "provisional title";

    /**
     * The table that maps the label of an {@link Event.Provisional} to numbers: the turn and the message count before
     * it, the same two after it, and then its entries' keys.
     */
    private static final String PROVISIONAL_TABLE = "stand-ins";

    private final Source source;
    private final AdapterState state;
    private final EntryBuffer buffer;
    private final FactsBuilder facts;
    private final OpenCalls calls;
    private final Map<Long, Usage> usage = new LinkedHashMap<>();

    private final SliceFinder finder;
    private final Map<Long, List<SourceSlice>> slices = new HashMap<>();
    private long line;
    private int part;
    private int column;
    private Entry.Metadata metadata;

    /** The keys of the entries that the current record has added. */
    private final List<Long> added = new ArrayList<>();

    /** Whether the current events occurred within a turn, so that they start none and are not counted as messages. */
    private boolean midTurn;

    EntryAssembler(Checkpoint start, AdapterState state, EntryBuffer buffer, FactsBuilder facts, SliceFinder finder) {
        this.finder = finder;
        this.state = state;
        this.buffer = buffer;
        this.facts = facts;
        source = start.source();
        calls = new OpenCalls(state);
        line = start.position().line();
        part = start.position().part();
        column = start.position().column();
        metadata = new Entry.Metadata(
                null, saved(CLOCK), saved(TURN), saved(MESSAGES), -1, savedText(MODEL), savedText(BRANCH), false);
    }

    void record(EventCollector events, Supplier<Json> full) {
        startRecord(events);
        added.clear();
        apply(events.list(), full);
    }

    private void apply(List<Event> events, Supplier<Json> full) {
        for (Event event : events) {
            switch (event) {
                case Event.Message said -> said(said);
                case Event.ToolCall called -> called(called);
                case Event.ToolResult returned -> returned(returned);
                case Event.CallUpdate ended -> ended(ended.callId(), ended.outcome(), ended.edited());
                case Event.Abandoned undone ->
                    facts.abandon(new LineRange(undone.fromLine(), line - 1), undone.restoresParent());
                case Event.TokenUsage used -> used(used);
                case Event.ContextLimit limit -> state.put(TABLE, CONTEXT_LIMIT, Long.toString(limit.tokens()));
                case Event.CallCommand ran -> ran(ran);
                case Event.Unknown unknown ->
                    unparsed(
                            unknown.type().isEmpty() ? "(no type)" : unknown.type(),
                            PlainText.of(unknown.part() == null ? full.get() : unknown.part()));
                case Event.Provisional provisional -> applyProvisional(provisional, full);
                case Event.Retract retract -> retract(retract.label());
                case Event.Fact fact -> facts.apply(fact, line);
            }
        }
    }

    private void applyProvisional(Event.Provisional provisional, Supplier<Json> full) {
        int first = added.size();
        Entry.Metadata before = metadata;
        midTurn = provisional.midTurn();
        // All repetitions of boilerplate share one entry, so it could not be removed later.
        apply(
                provisional.events().stream()
                        .filter(event -> !(event instanceof Event.Message said && said.role() == Role.SYSTEM))
                        .toList(),
                full);
        midTurn = false;
        if (added.size() > first) {
            Stream<Long> counts = Stream.of(before.turn(), before.message(), metadata.turn(), metadata.message());
            state.put(
                    PROVISIONAL_TABLE,
                    provisional.label(),
                    Stream.concat(counts, added.stream().skip(first))
                            .map(String::valueOf)
                            .collect(joining(" ")));
        }
    }

    private void retract(String label) {
        String row = state.remove(PROVISIONAL_TABLE, label);
        if (row.isEmpty()) {
            return;
        }
        List<Long> numbers = Stream.of(row.split(" ", -1)).map(Long::valueOf).toList();
        for (long key : numbers.subList(4, numbers.size())) {
            Entry entry = buffer.withdraw(key);
            if (entry != null && entry.role() != Role.ASSISTANT) {
                facts.withdrawPrompt(entry.text());
            }
        }
        // The counters go back only if nothing has moved them since.
        if (metadata.turn() == numbers.get(2) && metadata.message() == numbers.get(3)) {
            setCounters(numbers.get(0), numbers.get(1));
        }
    }

    void malformed(String text) {
        startRecord(new EventCollector());
        unparsed(SourceFacts.UnknownRecords.MALFORMED, PlainText.unescape(text));
    }

    /** Adds a finished piece of a plain text file. */
    void addPiece(TextFile file, String text, long lines) {
        add(piece(file, text));
        line += lines;
        part = 0;
        column = 0;
    }

    /** Adds a temporary entry. The checkpoint keeps only its key, so that the next batch can remove it. */
    long provisionalLine(String text) {
        startRecord(null, -1, false);
        return addTemporary(plain(Role.UNPARSED, Entry.MALFORMED, PlainText.unescape(text), 0));
    }

    /** The same for the last piece of a plain text file. */
    long provisionalPiece(TextFile file, String text) {
        startRecord(null, -1, false);
        return addTemporary(piece(file, text));
    }

    private Entry piece(TextFile file, String text) {
        return plain(file.role(), null, text, line == 1 ? file.copyKey() : 0);
    }

    private long addTemporary(Entry entry) {
        buffer.add(entry);
        return entry.identity().key();
    }

    void nextLine() {
        line++;
        part = 0;
        column = 0;
    }

    private void startRecord(EventCollector events) {
        facts.countRecord();
        String model = events.model();
        String branch = events.branch();
        if (!model.isEmpty() && !model.equals(metadata.model())) {
            state.put(TABLE, MODEL, model);
            facts.model(model);
        }
        if (!branch.isEmpty() && !branch.equals(metadata.branch())) {
            state.put(TABLE, BRANCH, branch);
            facts.branch(branch);
        }
        startRecord(events.time(), events.sequence(), events.delegated());
    }

    private void startRecord(@Nullable Instant time, long sequence, boolean delegated) {
        long clock = time == null ? metadata.clock() : time.toEpochMilli();
        if (clock != metadata.clock()) {
            state.put(TABLE, CLOCK, Long.toString(clock));
        }
        metadata = new Entry.Metadata(
                time,
                clock,
                metadata.turn(),
                metadata.message(),
                sequence,
                savedText(MODEL),
                savedText(BRANCH),
                delegated);
    }

    private void said(Event.Message said) {
        String text = TextCleaner.entry(said.text().text());
        if (text.isEmpty()) {
            return;
        }
        Entry.Metadata before = metadata;
        boolean startsTurn = said.role() == Role.USER || (said.role() == Role.TOOL_CALL && metadata.turn() == 0);
        if (startsTurn) {
            offerTitle(text);
        } else if (metadata.turn() == 0
                && !source.name().side()
                && (said.role() == Role.ASSISTANT || said.role() == Role.TOOL_RESULT)) {
            offerProvisionalTitle(text);
        }
        if (startsTurn && !midTurn) {
            setCounters(line, metadata.message());
        }
        if (!add(entry(said.role(), said.subtype(), said.tool(), said.text(), text, false))) {
            setCounters(before.turn(), before.message());
        } else if (said.role().isConversation() && !midTurn) {
            setCounters(metadata.turn(), metadata.message() + 1);
        }
    }

    private void offerTitle(String prompt) {
        if (midTurn) {
            offerProvisionalTitle(prompt);
            return;
        }
        if (!state.remove(TABLE, PROVISIONAL_TITLE).isEmpty()) {
            facts.dropPromptTitle();
        }
        facts.offerTitle(prompt);
    }

    /** A queued prompt, or a reply where no prompt was recorded, is the title only until a prompt arrives. */
    private void offerProvisionalTitle(String text) {
        if (facts.offerTitle(text)) {
            state.put(TABLE, PROVISIONAL_TITLE, "yes");
        }
    }

    private void setCounters(long turn, long message) {
        state.put(TABLE, TURN, Long.toString(turn));
        state.put(TABLE, MESSAGES, Long.toString(message));
        metadata = new Entry.Metadata(
                metadata.time(),
                metadata.clock(),
                turn,
                message,
                metadata.sequence(),
                metadata.model(),
                metadata.branch(),
                metadata.delegated());
    }

    private void called(Event.ToolCall called) {
        String text = TextCleaner.entry(called.text().text());
        boolean selfCall = SelfCallDetector.isCallOfPrecedent(called.tool(), text);
        List<String> commands = called.tool().commands();
        ToolUse tool = called.tool()
                .viewingFiles(!commands.isEmpty() && commands.stream().allMatch(FileViewers::onlyViews));
        Entry entry = entry(Role.TOOL_CALL, null, tool, called.text(), text.isEmpty() ? tool.name() : text, selfCall);
        calls.open(called.text().id(), new OpenCalls.Call(entry.identity().key(), tool, selfCall));
        if (add(entry)) {
            commands.forEach(command -> facts.findLaunchesIn(command, metadata.clock()));
        }
    }

    private void returned(Event.ToolResult returned) {
        OpenCalls.Call call = calls.find(returned.text().id());
        String text = TextCleaner.entry(returned.text().text());
        if (!text.isEmpty()) {
            ToolUse tool = (call == null ? ToolUse.of("", null) : call.tool().resultOf(call.key()))
                    .withOutcome(returned.outcome(), List.of());
            add(entry(Role.TOOL_RESULT, null, tool, returned.text(), text, call != null && call.selfCall()));
        }
        ended(returned.text().id(), returned.outcome(), List.of());
    }

    private void ended(String callId, @Nullable Outcome outcome, List<String> edited) {
        OpenCalls.Call call = calls.find(callId);
        if (call != null && (outcome != null || !edited.isEmpty())) {
            buffer.amend(call.key(), tool -> tool.withOutcome(outcome, edited));
            if (outcome != null) {
                calls.close(callId);
            }
        }
    }

    private void used(Event.TokenUsage used) {
        long key = used.key();
        usage.put(
                key,
                new Usage(
                        key,
                        new Ref(source.key(), line),
                        metadata.turn(),
                        metadata.time() == null && metadata.clock() > 0
                                ? Instant.ofEpochMilli(metadata.clock())
                                : metadata.time(),
                        used.model().isEmpty() ? metadata.model() : used.model(),
                        used.tokens(),
                        used.cost(),
                        used.singleResponse() && !metadata.delegated()
                                ? used.tokens().total()
                                : 0,
                        saved(CONTEXT_LIMIT),
                        used.basis(),
                        used.billing()));
    }

    private void ran(Event.CallCommand ran) {
        OpenCalls.Call call = calls.find(ran.callId());
        if (call != null) {
            buffer.amend(call.key(), tool -> tool.withCommand(ran.command()));
        }
    }

    private void unparsed(String type, String text) {
        facts.unknown(type, line);
        add(plain(
                Role.UNPARSED,
                type.equals(SourceFacts.UnknownRecords.MALFORMED) ? Entry.MALFORMED : null,
                text.isBlank() ? "{}" : text,
                0));
    }

    /** Builds an entry that has no id. A side file keeps its blank lines, since refs count them. */
    private Entry plain(Role role, @Nullable String subtype, String text, long knownCopy) {
        String clean = role == Role.UNPARSED ? TextCleaner.entry(text) : TextCleaner.keepingLines(text);
        long copy = knownCopy == 0 ? Hashes.of(source.name().name(), clean) : knownCopy;
        return entry(
                role,
                subtype,
                null,
                new Event.Text(source.name().name() + ":" + line, clean, copy, false),
                clean,
                false);
    }

    private Entry entry(
            Role role,
            @Nullable String subtype,
            @Nullable ToolUse tool,
            Event.Text given,
            String text,
            boolean selfCall) {
        // The role is left out: a subagent that replays its parent records the same prompts as tasks.
        long key = Hashes.of(given.id(), text) + (role == Role.TOOL_RESULT ? 1 : 0);
        Entry.Identity identity = new Entry.Identity(
                key,
                given.copyKey() == 0 ? key : given.copyKey(),
                given.revisable() ? Hashes.of(given.id(), role.name()) : 0);
        return new Entry(
                identity,
                new Entry.Location(source.key(), line, part, column),
                metadata,
                role,
                subtype,
                tool,
                text,
                selfCall,
                false);
    }

    private boolean add(Entry entry) {
        boolean isNew = !entry.text().isEmpty() && buffer.add(entry);
        if (isNew) {
            added.add(entry.identity().key());
            facts.addTime(metadata.time());
            facts.findRemoteIn(entry);
            // Conversation is a small part of the text but most of what is shown, so the index stores it whole.
            if (!entry.role().isConversation() && entry.role() != Role.THINKING) {
                slices.put(entry.identity().key(), finder.find(entry.text()));
            }
            part++;
            column += Unicode.codePoints(entry.text()) + 1;
        }
        return isNew;
    }

    private long saved(String name) {
        String value = savedText(name);
        return value == null ? 0 : Long.parseLong(value);
    }

    private @Nullable String savedText(String name) {
        String value = state.get(TABLE, name);
        return value.isEmpty() ? null : value;
    }

    long line() {
        return line;
    }

    int part() {
        return part;
    }

    int column() {
        return column;
    }

    Collection<Usage> usage() {
        return usage.values();
    }

    Map<Long, List<SourceSlice>> slices() {
        return slices;
    }
}
