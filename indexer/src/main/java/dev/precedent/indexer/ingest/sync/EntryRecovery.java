package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.snapshot.SnapshotRecords;
import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.SliceReader;
import dev.precedent.indexer.store.index.Corruption;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;

/** Recovers a source's lost lines from an index, whose schema version is {@code version}. */
record EntryRecovery(Archive archive, IndexReader reader, Catalog catalog, int version, Checkpoint known) {
    /** Adds {@link RecoveredEntries} lines, and returns whether they hold all of the lost text. */
    boolean addTo(List<String> recovered, RecoveredEntries.LostRange lost) throws IOException {
        if (known.position().scanned() <= lost.from()) {
            return false;
        }
        List<Gap> missing = new ArrayList<>(known.facts().gaps().stream()
                .filter(gap -> gap.offset() >= lost.from() && gap.offset() < lost.to())
                .toList());
        try (SliceReader slices = new SliceReader(archive, catalog, missing::add)) {
            EntryReader entries = new EntryReader(reader, slices);
            LineRange lines = new LineRange(lost.firstLine(), lost.lastLine());
            if (known.source().name().format() == SourceName.Format.TEXT) {
                addText(entries, lines, recovered);
            } else {
                addRecords(entries, lines, recovered);
            }
        } catch (IOException | RuntimeException | AssertionError e) {
            if (!Corruption.isCauseOf(e)) {
                throw e;
            }
            return false;
        }
        return missing.isEmpty() && known.position().scanned() >= lost.to();
    }

    /** The line at the source's end. For plain text, the checkpoint is at the start of the last entry. */
    long lastLine() throws IOException {
        long line = known.position().line();
        if (known.source().name().format() != SourceName.Format.TEXT) {
            return line;
        }
        try {
            List<Entry> last = new EntryReader(reader, SliceResolver.NONE)
                    .recover(known.key(), new LineRange(line, line), version);
            return last.isEmpty()
                    ? line
                    : line
                            + last.getLast()
                                    .text()
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count();
        } catch (IOException | RuntimeException | AssertionError e) {
            if (!Corruption.isCauseOf(e)) {
                throw e;
            }
            return line;
        }
    }

    /** An entry of a plain text file spans many lines, and may start before the lost ones. */
    private void addText(EntryReader entries, LineRange lines, List<String> recovered) throws IOException {
        for (Entry entry : entries.recover(known.key(), new LineRange(1, lines.last()), version)) {
            long line = entry.location().line();
            for (String text : entry.text().split("\n", -1)) {
                if (lines.contains(line) && !text.isEmpty()) {
                    recovered.add(RecoveredEntries.record(line, Json.of(text).toString()));
                }
                line++;
            }
        }
    }

    private void addRecords(EntryReader entries, LineRange lines, List<String> recovered) throws IOException {
        SnapshotRecords records = new SnapshotRecords(known.key());
        recovered.add(RecoveredEntries.record(lines.first(), records.session(describe(known.facts()))));
        for (Entry entry : entries.recover(known.key(), lines, version)) {
            long line = entry.location().line();
            boolean abandoned = known.facts().abandoned().stream().anyMatch(range -> range.contains(line));
            recovered.add(RecoveredEntries.record(line, records.entry(entry, abandoned)));
        }
        for (Usage usage : entries.usageOf(known.key())) {
            if (lines.contains(usage.ref().line())) {
                recovered.add(RecoveredEntries.record(usage.ref().line(), records.usage(usage)));
            }
        }
    }

    /** Session facts are saved too, since the lost lines may have been their only record. */
    private static Map<String, Json> describe(SourceFacts facts) {
        Title title = facts.title();
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("recorded_id", SnapshotRecords.text(facts.session()));
        fields.put(
                "kind",
                SnapshotRecords.text(facts.kind() == null ? null : facts.kind().label()));
        fields.put("project", SnapshotRecords.text(facts.project()));
        fields.put(
                "title",
                SnapshotRecords.text(
                        title == null || title.origin() == Title.Origin.FIRST_PROMPT ? null : title.text()));
        fields.put("parent", SnapshotRecords.text(facts.parent()));
        return fields;
    }
}
