package dev.precedent.indexer.ingest.sync;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.LoggedPrompt;
import dev.precedent.core.agent.promptlog.PromptLogAdapter;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.archive.SliceReader;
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
 * Reads the agents' prompt logs, in a separate batch after the transcripts. It archives prompts that are in no
 * transcript, and retracts those that have since appeared in one.
 */
final class PromptLogReader implements Closeable {
    private final CommitBatch batch;
    private final SliceReader slices;
    private final TranscriptPrompts transcripts;
    private final Map<String, NewRecords> pending = new LinkedHashMap<>();

    PromptLogReader(CommitBatch batch) throws IOException {
        this.batch = batch;
        slices = new SliceReader(batch.logs.archive(), batch.catalog, gap -> {});
        transcripts = new TranscriptPrompts(batch.catalog, new EntryReader(batch.index.reader(), slices));
    }

    /** The archived prompt logs of sessions whose transcripts have grown. */
    static List<Checkpoint> toCheck(Catalog catalog, Set<String> grownSessions) {
        return grownSessions.isEmpty()
                ? List.of()
                : catalog.checkpoints().stream()
                        .filter(source -> source.source().name().isPromptLog()
                                && source.facts().counts().entries() > 0
                                && grownSessions.contains(
                                        SourceLookup.session(source.source().name())))
                        .toList();
    }

    void run(List<DiscoveredFile> files, List<Checkpoint> toCheck) throws IOException {
        for (Checkpoint source : toCheck) {
            SourceName name = source.source().name();
            for (long line : transcripts.duplicateLines(source)) {
                records(name).add(PromptLogAdapter.foundInTranscript(line).toString(), "");
            }
        }
        for (DiscoveredFile file : files) {
            try {
                read(file, requireNonNull(file.name()).agent());
            } catch (UnreadableException e) {
                batch.failed(file, e);
            }
        }
        for (NewRecords records : pending.values()) {
            Path path = FilePaths.parse(requireNonNull(records.known).source().path());
            records.save(batch, new DiscoveredFile(path, new FileStamp(FilePaths.text(path), 0, 0, 0, 0), null), false);
        }
    }

    private void read(DiscoveredFile file, String agent) throws IOException {
        Set<String> added = new LinkedHashSet<>();
        for (LoggedPrompt prompt : prompts(file, agent)) {
            SourceName name = SourceName.promptLog(
                    agent, prompt.session().isEmpty() ? syntheticSession(prompt) : prompt.session());
            // A prompt without a session could belong to a forgotten one.
            boolean forgotten = batch.policy.tombstones().covers(name)
                    || (prompt.session().isEmpty() && batch.policy.tombstones().coversAnyOf(agent));
            if (prompt.hasWords() && !forgotten && !transcripts.contain(agent, prompt)) {
                records(name).add(PromptLogAdapter.record(prompt).toString(), "");
                added.add(name.identity());
            }
        }
        boolean complete = true;
        for (String identity : added) {
            NewRecords records = requireNonNull(pending.remove(identity));
            complete &= records.isEmpty() || records.save(batch, file, true);
        }
        if (complete) {
            batch.index.put(batch.stampOf(file));
        }
    }

    private List<LoggedPrompt> prompts(DiscoveredFile file, String agent) throws UnreadableException {
        try {
            return Agents.require(agent).adapters().getFirst().loggedPrompts(file.path(), resumeOffset(file));
        } catch (IOException e) {
            throw new UnreadableException(e);
        }
    }

    /** Returns the previous size if the log looks appended to, and otherwise 0. */
    private long resumeOffset(DiscoveredFile file) throws IOException {
        FileStamp before = batch.catalog.stamp(file.stamp().path());
        if (before == null
                || batch.options.verify()
                || before.size() == 0
                || before.size() >= file.stamp().size()
                || before.fileKey() != file.stamp().fileKey()
                || (before.rules() != 0 && before.rules() != batch.policy.version())) {
            return 0;
        }
        try (InputStream in = Files.newInputStream(file.path())) {
            in.skipNBytes(before.size() - 1);
            return in.read() == '\n' ? before.size() : 0;
        }
    }

    /** Prompts that name no session are grouped by their folder and day. */
    private static String syntheticSession(LoggedPrompt prompt) {
        String day = prompt.time() == null
                ? "undated"
                : LocalDate.ofInstant(prompt.time(), ZoneOffset.UTC).toString();
        return "history-" + day + "-" + Long.toHexString(Hashes.of(prompt.project()) >>> 32);
    }

    private NewRecords records(SourceName name) throws IOException {
        NewRecords records = pending.get(name.identity());
        if (records == null) {
            List<Checkpoint> known = batch.sources.named(name);
            records = new NewRecords(batch, name, known.isEmpty() ? null : known.getFirst());
            pending.put(name.identity(), records);
        }
        return records;
    }

    @Override
    public void close() throws IOException {
        slices.close();
    }
}
