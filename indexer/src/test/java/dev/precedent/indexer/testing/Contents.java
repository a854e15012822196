package dev.precedent.indexer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Usage;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.SliceReader;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that an index holds, in a form that is equal for equal history. */
public record Contents(List<Entry> entries, List<Usage> usage, Map<SourceKey, SourceFacts> facts) {
    public static Contents of(Path store) {
        return TestHome.unchecked(() -> {
            Contents contents = new Contents(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
            try (IndexSnapshot snapshot = IndexSnapshot.open(new Store(store));
                    SliceReader quotes =
                            new SliceReader(new Archive(new Store(store)), snapshot.catalog(), gap -> {})) {
                EntryReader entries = new EntryReader(snapshot.reader(), quotes);
                snapshot.catalog().checkpoints().forEach(source -> contents.facts.put(source.key(), source.facts()));
                for (SourceKey source : contents.facts.keySet()) {
                    for (EntryRow row : entries.rowsOf(source)) {
                        contents.entries.add(entries.load(row));
                    }
                    contents.usage.addAll(entries.usageOf(source));
                }
            }
            return contents;
        });
    }

    public void assertSameAs(Contents expected) {
        assertThat(entries).containsExactlyElementsOf(expected.entries);
        assertThat(usage).containsExactlyInAnyOrderElementsOf(expected.usage);
        assertThat(facts).isEqualTo(expected.facts);
    }

    /** Each entry as "role: text", for comparing with a literal. */
    public List<String> said() {
        return entries.stream()
                .filter(entry -> !entry.superseded())
                .map(entry -> entry.role().label() + ": " + entry.text())
                .toList();
    }

    public Entry holding(String words) {
        List<Entry> found =
                entries.stream().filter(entry -> entry.text().contains(words)).toList();
        assertThat(found).as("the entries that hold %s", words).hasSize(1);
        return found.getFirst();
    }

    /** What a reader sees: the entries that were neither revised nor undone, with their outcomes, in no order. */
    public List<String> current() {
        return entries.stream()
                .filter(entry -> !entry.superseded()
                        && facts.get(entry.location().ref().source()).abandoned().stream()
                                .noneMatch(lines ->
                                        lines.contains(entry.location().ref().line())))
                .filter(entry -> entry.role() != Role.SYSTEM)
                .map(entry -> entry.role().label() + " " + entry.outcome() + ": " + entry.text())
                .distinct()
                .toList();
    }
}
