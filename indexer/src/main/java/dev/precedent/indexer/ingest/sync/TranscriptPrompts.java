package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.adapter.Whitespace;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks whether a logged prompt appears in an indexed transcript. Not thread-safe. */
final class TranscriptPrompts {
    /** Line breaks, and the placeholders that a log has for images and pasted text. */
    private static final Pattern BREAKS = Pattern.compile("\\R|\\[(?:Image|Pasted)[^\\]\\n]{0,60}]");

    /** The name of a slash command, which a transcript may expand or omit. */
    private static final Pattern COMMAND = Pattern.compile("^/[\\w:.-]+\\s");

    private static final Duration CLOCK_SLACK = Duration.ofMinutes(5);
    private static final Set<Role> TYPED = Set.of(Role.USER);

    /** Other roles that an adapter may give a prompt. */
    private static final Set<Role> NOT_TYPED = Set.of(Role.TOOL_CALL, Role.SYSTEM);

    private static final int CACHED_SOURCES = 64;

    private final EntryReader entries;
    private final Map<String, List<Checkpoint>> bySession = new HashMap<>();
    private final List<Checkpoint> transcripts = new ArrayList<>();
    private final SequencedMap<List<Object>, List<String>> texts = new LinkedHashMap<>();

    TranscriptPrompts(Catalog catalog, EntryReader entries) {
        this.entries = entries;
        for (Checkpoint source : catalog.checkpoints()) {
            SourceName name = source.source().name();
            if (!name.isPromptLog() && name.subagent().isEmpty() && SourceHeader.mayHoldConversation(name)) {
                transcripts.add(source);
                SourceLookup.sessionsOf(source)
                        .forEach(session -> bySession
                                .computeIfAbsent(session, id -> new ArrayList<>())
                                .add(source));
            }
        }
    }

    boolean contain(String agent, LoggedPrompt prompt) throws IOException {
        if (anyHolds(bySession.getOrDefault(SourceLookup.session(agent, prompt.session()), List.of()), prompt.text())) {
            return true;
        }
        // A resumed session may have continued under another id.
        return anyHolds(
                transcripts.stream()
                        .filter(source -> source.source().name().agent().equals(agent) && wasRunning(source, prompt))
                        .toList(),
                prompt.text());
    }

    /** The lines of an archived log whose prompts appear in its session's transcripts. */
    List<Long> duplicateLines(Checkpoint log) throws IOException {
        List<Checkpoint> own =
                bySession.getOrDefault(SourceLookup.session(log.source().name()), List.of());
        List<Long> lines = new ArrayList<>();
        for (EntryRow row : entries.rowsOf(log.key())) {
            if (anyHolds(
                    own,
                    (row.role() == Role.USER ? "" : "!") + entries.load(row).text())) {
                lines.add(row.line());
            }
        }
        return lines;
    }

    private static boolean wasRunning(Checkpoint source, LoggedPrompt prompt) {
        Instant time = prompt.time();
        SourceFacts facts = source.facts();
        return time != null
                && facts.started() != null
                && facts.ended() != null
                && time.isAfter(facts.started().minus(CLOCK_SLACK))
                && time.isBefore(facts.ended().plus(CLOCK_SLACK))
                && prompt.project().equals(source.project());
    }

    private static List<String> pieces(String prompt) {
        return BREAKS.splitAsStream(prompt)
                .map(piece -> Whitespace.normalize(piece).strip())
                .filter(piece -> !piece.isEmpty())
                .toList();
    }

    /** Only the user's words may contain a prompt. An entry of another role must equal it. */
    private boolean anyHolds(List<Checkpoint> sources, String prompt) throws IOException {
        List<String> pieces = pieces(COMMAND.matcher(prompt).replaceFirst(""));
        String whole = Whitespace.normalize(prompt.startsWith("!") ? prompt.substring(1) : prompt);
        for (Checkpoint source : sources) {
            if (texts(source.key(), TYPED).stream().anyMatch(text -> contains(text, pieces))
                    || texts(source.key(), NOT_TYPED).contains(whole)) {
                return true;
            }
        }
        return false;
    }

    /** A single word must match as a whole word. */
    private static boolean contains(String text, List<String> pieces) {
        return pieces.stream()
                .allMatch(
                        piece -> text.contains(pieces.size() == 1 && !piece.contains(" ") ? " " + piece + " " : piece));
    }

    private List<String> texts(SourceKey source, Set<Role> roles) throws IOException {
        List<String> found = texts.get(List.of(source, roles));
        if (found == null) {
            found = new ArrayList<>();
            for (EntryRow row : entries.rowsOf(source)) {
                if (roles.contains(row.role())) {
                    found.add(Whitespace.normalize(entries.load(row).text()));
                }
            }
        }
        texts.putLast(List.of(source, roles), found);
        if (texts.size() > CACHED_SOURCES) {
            texts.pollFirstEntry();
        }
        return found;
    }
}
