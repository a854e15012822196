package dev.precedent.indexer.sync;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.adapter.LoggedPrompt;
import dev.precedent.core.adapter.promptlog.PromptLogAdapter;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.history.Catalog;
import dev.precedent.core.history.Entries;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FileMark;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.archive.QuoteReader;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The turn of the logs in which agents keep every prompt. It archives the prompts that no transcript holds, and takes
 * back those that one has come to hold. It follows the transcripts' own turns, in a round of its own.
 */
final class PromptLogTurn implements Closeable {
    private final Round round;
    private final QuoteReader quotes;
    private final TranscriptPrompts transcripts;
    private final Map<String, NewRecords> pending = new LinkedHashMap<>();

    PromptLogTurn(Round round) throws IOException {
        this.round = round;
        quotes = new QuoteReader(round.logs.archive(), round.catalog, gap -> {});
        transcripts = new TranscriptPrompts(round.catalog, new Entries(round.index.reader(), quotes));
    }

    /** The archived logs of the sessions whose transcripts have been added to. */
    static List<Checkpoint> toCheck(Catalog catalog, Set<String> grownSessions) {
        return grownSessions.isEmpty()
                ? List.of()
                : catalog.checkpoints().stream()
                        .filter(source -> source.source().name().isPromptLog()
                                && source.facts().tally().entries() > 0
                                && grownSessions.contains(
                                        Sources.session(source.source().name())))
                        .toList();
    }

    void take(List<Found> files, List<Checkpoint> toCheck) throws IOException {
        for (Checkpoint source : toCheck) {
            SourceName name = source.source().name();
            for (long line : transcripts.linesHeld(source)) {
                records(name).add(PromptLogAdapter.foundInTranscript(line).toString(), "");
            }
        }
        for (Found file : files) {
            try {
                read(file, requireNonNull(file.name()).agent());
            } catch (UnreadableException e) {
                round.failed(file, e);
            }
        }
        for (NewRecords records : pending.values()) {
            Path path = FilePaths.parse(requireNonNull(records.known).source().path());
            records.store(round, new Found(path, new FileMark(FilePaths.text(path), 0, 0, 0, 0), null), false);
        }
    }

    private void read(Found file, String agent) throws IOException {
        Set<String> added = new LinkedHashSet<>();
        for (LoggedPrompt prompt : prompts(file, agent)) {
            SourceName name =
                    SourceName.promptLog(agent, prompt.session().isEmpty() ? madeUpSession(prompt) : prompt.session());
            // A prompt that names no session could be a forgotten one's.
            boolean forgotten = round.policy.tombstones().covers(name)
                    || (prompt.session().isEmpty() && round.policy.tombstones().coversAnyOf(agent));
            if (prompt.hasWords() && !forgotten && !transcripts.hold(agent, prompt)) {
                records(name).add(PromptLogAdapter.record(prompt).toString(), "");
                added.add(name.identity());
            }
        }
        boolean complete = true;
        for (String identity : added) {
            NewRecords records = requireNonNull(pending.remove(identity));
            complete &= records.isEmpty() || records.store(round, file, true);
        }
        if (complete) {
            round.markRead(file);
        }
    }

    private List<LoggedPrompt> prompts(Found file, String agent) throws UnreadableException {
        try {
            return Agents.require(agent).loggedPrompts(file.path(), readUpTo(file));
        } catch (IOException e) {
            throw new UnreadableException(e);
        }
    }

    /** A log grows with every prompt, so only its new lines are read if it looks appended to. */
    private long readUpTo(Found file) throws IOException {
        FileMark before = round.catalog.mark(file.mark().path());
        if (before == null
                || round.options.verify()
                || before.size() == 0
                || before.size() >= file.mark().size()
                || before.fileKey() != file.mark().fileKey()
                || (before.rules() != 0 && before.rules() != round.policy.version())) {
            return 0;
        }
        try (InputStream in = Files.newInputStream(file.path())) {
            in.skipNBytes(before.size() - 1);
            return in.read() == '\n' ? before.size() : 0;
        }
    }

    /** Prompts that name no session are grouped by their folder and day. */
    private static String madeUpSession(LoggedPrompt prompt) {
        String day = prompt.time() == null
                ? "undated"
                : LocalDate.ofInstant(prompt.time(), ZoneOffset.UTC).toString();
        return "history-" + day + "-" + Long.toHexString(Hashes.of(prompt.project()) >>> 32);
    }

    private NewRecords records(SourceName name) throws IOException {
        NewRecords records = pending.get(name.identity());
        if (records == null) {
            List<Checkpoint> known = round.sources.named(name);
            records = new NewRecords(round, name, known.isEmpty() ? null : known.getFirst());
            pending.put(name.identity(), records);
        }
        return records;
    }

    @Override
    public void close() throws IOException {
        quotes.close();
    }
}
