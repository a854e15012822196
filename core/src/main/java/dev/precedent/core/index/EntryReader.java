package dev.precedent.core.index;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.IndexedEntries;
import dev.precedent.core.index.schema.CatalogDocuments;
import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.index.schema.UsageDocuments;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Extraction;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IntsRefBuilder;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Looks up entries, usage and adapter state in one index reader. Not thread-safe. */
public final class EntryReader {
    private static final int KEPT_ENTRIES = 128;
    private static final int MAX_KEPT_LENGTH = 100_000;

    /** A search loads an entry to compare it, to show it and as context. */
    private final SequencedMap<Integer, Entry> recent = new LinkedHashMap<>();

    private final IndexReader reader;
    private final StoredFields stored;
    private final SliceResolver resolver;
    private final Map<String, TermsEnum[]> dictionaries = new HashMap<>();

    public EntryReader(IndexReader reader, SliceResolver resolver) throws IOException {
        this.resolver = resolver;
        this.reader = reader;
        stored = reader.storedFields();
    }

    public EntryReader forAnotherThread() throws IOException {
        return new EntryReader(reader, resolver);
    }

    public Entry load(EntryRow row) throws IOException {
        Entry entry = recent.get(row.document());
        if (entry == null) {
            entry = EntryDocuments.entry(stored.document(row.document()), resolver);
            if (entry.text().length() <= MAX_KEPT_LENGTH) {
                recent.put(row.document(), entry);
            }
            if (recent.size() > KEPT_ENTRIES) {
                recent.pollFirstEntry();
            }
        }
        return entry;
    }

    /** A source's entries in the order in which they were written. */
    public List<EntryRow> rowsOf(SourceKey source) throws IOException {
        List<EntryRow> rows = EntryRow.of(reader, documents(Schema.source(source)));
        rows.sort(comparingLong(EntryRow::sortKey));
        return rows;
    }

    /** For a caller that needs only the neighbours of a few entries. */
    public SourceRows walk(SourceKey source) throws IOException {
        return new SourceRows(reader, documents(Schema.source(source)));
    }

    /** A source's entries in a range of lines, in order, from an index of any version that is still readable. */
    public List<Entry> recover(SourceKey source, LineRange lines, int version) throws IOException {
        List<Entry> found = new ArrayList<>();
        for (int document : documents(Schema.source(source))) {
            Document fields = stored.document(document);
            if (lines.contains(EntryDocuments.entry(fields, (key, line, slice) -> "", version)
                    .location()
                    .line())) {
                found.add(EntryDocuments.entry(fields, resolver, version));
            }
        }
        found.sort(Comparator.<Entry>comparingLong(entry -> entry.location().line())
                .thenComparingInt(entry -> entry.location().part()));
        return found;
    }

    /** This entry and its copies, from at most {@code max} sources. */
    public List<EntryRow> copiesOf(EntryRow row, int max) throws IOException {
        IntStream.Builder found = IntStream.builder();
        for (SourceKey source : sourcesWithKey(row.copy(), max)) {
            Arrays.stream(documents(Schema.id(row.copy(), source))).forEach(found);
        }
        List<EntryRow> rows = EntryRow.of(reader, found.build().sorted().toArray());
        rows.removeIf(copy -> copy.copy() != row.copy() || copy.superseded());
        return rows;
    }

    /** Up to {@code max} sources with a document of this key, deleted documents included. */
    public List<SourceKey> sourcesWithKey(long key, int max) throws IOException {
        BytesRef first = Schema.id(key, new SourceKey(0)).bytes();
        BytesRef prefix = new BytesRef(first.bytes, 0, Long.BYTES);
        Set<SourceKey> sources = new TreeSet<>();
        for (TermsEnum terms : dictionary(Schema.ID)) {
            BytesRef term = terms.seekCeil(first) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (int seen = 0;
                    term != null && StringHelper.startsWith(term, prefix) && seen < max;
                    seen++, term = terms.next()) {
                sources.add(Schema.sourceOf(term));
            }
        }
        return sources.stream().limit(max).toList();
    }

    public boolean holds(SourceKey source, long key) throws IOException {
        return documents(Schema.id(key, source)).length > 0;
    }

    public @Nullable Usage usage(SourceKey source, long key) throws IOException {
        int[] found = documents(Schema.id(key, source));
        return found.length == 0 ? null : UsageDocuments.usage(stored.document(found[0]));
    }

    public List<Usage> usageOf(SourceKey source) throws IOException {
        List<Usage> usage = new ArrayList<>();
        for (int document : documents(Schema.usage(source))) {
            usage.add(UsageDocuments.usage(stored.document(document)));
        }
        usage.sort(comparingLong(item -> item.ref().line()));
        return usage;
    }

    /** The adapter state that was saved with a source's checkpoint. */
    public AdapterState stateOf(SourceKey source) throws IOException {
        int[] documents = documents(CatalogDocuments.id(source));
        return documents.length == 0 ? new AdapterState() : CatalogDocuments.state(stored.document(documents[0]));
    }

    public Extraction extractionOf(String path) throws IOException {
        int[] documents = documents(CatalogDocuments.id(path));
        return documents.length == 0 ? Extraction.NONE : CatalogDocuments.extraction(stored.document(documents[0]));
    }

    public IndexedEntries indexedEntries(SourceKey source) {
        return new IndexedEntries() {
            @Override
            public @Nullable Entry withKey(long key) {
                return first(Schema.id(key, source), entry -> entry.identity().key() == key);
            }

            @Override
            public @Nullable Entry inSlot(long slot) {
                return first(Schema.id(slot, source), entry -> entry.identity().slot() == slot);
            }
        };
    }

    private @Nullable Entry first(Term id, Predicate<Entry> test) {
        try {
            for (int document : documents(id)) {
                Entry entry = EntryDocuments.entry(stored.document(document), resolver);
                if (test.test(entry)) {
                    return entry;
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The terms of a keyword field, including those of deleted documents that are not yet merged away. */
    public SortedSet<String> valuesOf(String field) throws IOException {
        SortedSet<String> values = new TreeSet<>();
        for (TermsEnum terms : dictionary(field)) {
            BytesRef term = terms.seekCeil(new BytesRef()) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (; term != null; term = terms.next()) {
                values.add(term.utf8ToString());
            }
        }
        return values;
    }

    /** The live documents that hold a term, in ascending order. */
    private int[] documents(Term term) throws IOException {
        IntsRefBuilder found = new IntsRefBuilder();
        TermsEnum[] dictionary = dictionary(term.field());
        for (LeafReaderContext segment : reader.leaves()) {
            TermsEnum terms = dictionary[segment.ord];
            if (terms.seekExact(term.bytes())) {
                Bits live = segment.reader().getLiveDocs();
                PostingsEnum postings = terms.postings(null, PostingsEnum.NONE);
                for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                    if (live == null || live.get(doc)) {
                        found.append(segment.docBase + doc);
                    }
                }
            }
        }
        return Arrays.copyOf(found.ints(), found.length());
    }

    private TermsEnum[] dictionary(String field) throws IOException {
        TermsEnum[] dictionary = dictionaries.get(field);
        if (dictionary == null) {
            dictionary = new TermsEnum[reader.leaves().size()];
            for (LeafReaderContext segment : reader.leaves()) {
                dictionary[segment.ord] =
                        Terms.getTerms(segment.reader(), field).iterator();
            }
            dictionaries.put(field, dictionary);
        }
        return dictionary;
    }
}
