package dev.precedent.core.feature.activity;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.ToolKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads sessions as steps. An instance returns each step once, even if several of its sessions have a copy. */
public final class StepReader {
    private final History history;
    private final Predicate<EntryRow> selected;
    private final Set<Long> seenKeys = new HashSet<>();

    /** The session in which each copy key was first seen. Some forks give their copies new ids, and so new keys. */
    private final Map<Long, SourceKey> firstHolders = new HashMap<>();

    /** The keys of the selected steps in the session last read. A call is selected if any of its results is. */
    private final Set<Long> selectedKeys = new HashSet<>();

    public StepReader(History history, Predicate<EntryRow> selected) {
        this.history = history;
        this.selected = selected;
    }

    /** Sorts sessions so that each copy comes after its original, and drops wrappers. */
    public static List<Session> originalsFirst(History history, List<Session> sessions) {
        Comparator<Session> originality = history.sessions()::compareOriginality;
        return history.sessions().withoutWrappers(sessions).stream()
                .sorted(originality.thenComparing(Session::key))
                .toList();
    }

    /** Returns whether the step is selected and not yet seen, and marks it as seen. */
    public boolean accept(Step step) {
        long key = step.entry().identity().key();
        return selectedKeys.contains(key) && seenKeys.add(key) && !isCopyInFork(step.entry());
    }

    /** A subagent's task and report share copy keys with its parent's call and result, but are steps of its own. */
    private boolean isCopyInFork(Entry entry) {
        Session session = history.sessions().of(entry.location().source());
        return session.kind() != SessionKind.SUBAGENT
                && !firstHolders
                        .computeIfAbsent(entry.identity().copy(), copy -> session.key())
                        .equals(session.key());
    }

    /** The session's selected steps that this reader has not seen before. */
    public List<Step> read(Session session) throws IOException {
        return readAll(session).stream().filter(this::accept).toList();
    }

    /** All steps, without injected instructions. */
    public List<Step> readAll(Session session) throws IOException {
        selectedKeys.clear();
        List<Step> steps = new ArrayList<>();
        Map<Long, Step> calls = new HashMap<>();
        Step running = null;
        for (EntryRow row : rows(session)) {
            Entry entry = history.entries().load(row);
            Step call = entry.role() == Role.TOOL_RESULT && entry.tool() != null
                    ? calls.get(entry.tool().call())
                    : null;
            if (selected.test(row)) {
                selectedKeys.add(
                        (call == null ? entry : call.entry()).identity().key());
            }
            if (call != null) {
                // A shell call without a command polls the one that is still running, whose output it returns.
                boolean polls = call.commandLines().isEmpty() && call.calls(ToolKind.SHELL);
                (polls && running != null ? running : call).results().add(entry);
                if (!call.commandLines().isEmpty() && entry.outcome() == null) {
                    running = call;
                } else if (polls && entry.outcome() != null) {
                    running = null;
                }
            } else {
                steps.add(new Step(entry, new ArrayList<>()));
                calls.put(entry.identity().key(), steps.getLast());
            }
        }
        return steps;
    }

    private List<EntryRow> rows(Session session) throws IOException {
        return SessionRows.of(history, session).stream()
                .filter(row -> !row.superseded() && row.role() != Role.SYSTEM)
                .toList();
    }
}
