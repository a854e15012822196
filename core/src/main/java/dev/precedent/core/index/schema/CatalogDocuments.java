package dev.precedent.core.index.schema;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Extraction;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Launch;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.RemoteEvidence;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;

/**
 * Stores each checkpoint and file stamp as a document, so that it is committed with the entries and updated alone.
 *
 * <p>They are doc values, since every query loads them all. Adapter state is a stored field, since only sync needs it.
 */
public final class CatalogDocuments {
    private static final SourceName.Format[] FORMATS = SourceName.Format.values();
    private static final SessionKind[] KINDS = SessionKind.values();
    private static final Title.Origin[] ORIGINS = Title.Origin.values();

    private CatalogDocuments() {}

    public static Term id(SourceKey source) {
        return new Term(Schema.CATALOG, source.toString());
    }

    public static Term id(String path) {
        return new Term(Schema.CATALOG, "@".concat(path));
    }

    public static List<IndexableField> of(Checkpoint checkpoint, AdapterState state) {
        BinaryWriter out = new BinaryWriter();
        write(checkpoint.source(), out);
        Extent extent = checkpoint.extent();
        ReadPosition position = checkpoint.position();
        out.number(extent.length()).number(extent.head()).number(extent.tail());
        out.number(position.scanned())
                .number(position.offset())
                .number(position.line())
                .number(position.part());
        out.number(position.column()).number(position.provisional()).flag(position.skipping());
        write(checkpoint.facts(), out);
        Checkout checkout = checkpoint.source().checkout();
        if (checkout != null) {
            out.flag(checkout.linked()).text(checkout.remote());
        }
        return List.of(
                EntryDocuments.term(id(checkpoint.key())),
                new BinaryDocValuesField(Schema.CHECKPOINT, out.finish()),
                new StoredField(Schema.STORED, write(state)));
    }

    public static List<IndexableField> of(FileStamp stamp, Extraction extraction) {
        BinaryWriter out = new BinaryWriter()
                .text(stamp.path())
                .number(stamp.size())
                .number(stamp.modifiedNanos())
                .number(stamp.fileKey())
                .number(stamp.rules());
        BinaryWriter stored = new BinaryWriter()
                .text(extraction.bookmark())
                .number(extraction.offset())
                .number(extraction.versions().size());
        extraction.versions().forEach((source, version) -> stored.number(source).number(version));
        return List.of(
                EntryDocuments.term(id(stamp.path())),
                new BinaryDocValuesField(Schema.STAMP, out.finish()),
                new StoredField(Schema.STORED, stored.finish()));
    }

    public static Extraction extraction(Document stamp) {
        BytesRef stored = stamp.getBinaryValue(Schema.STORED);
        if (stored == null) {
            return Extraction.NONE;
        }
        BinaryReader in = new BinaryReader(stored);
        String bookmark = in.text();
        long offset = in.number();
        Map<Long, Long> versions = new HashMap<>();
        for (int count = in.integer(); count > 0; count--) {
            versions.put(in.number(), in.number());
        }
        return new Extraction(versions, bookmark, offset);
    }

    /** A checkpoint or a stamp, with its document in the segment. That may have been deleted. */
    public record Stored<T>(int document, T value) {}

    public static List<Stored<Checkpoint>> checkpoints(LeafReader segment) throws IOException {
        return all(segment, Schema.CHECKPOINT, CatalogDocuments::checkpoint);
    }

    private static Checkpoint checkpoint(BinaryReader in) {
        Source source = source(in);
        Extent extent = new Extent(in.number(), in.integer(), in.integer());
        ReadPosition position = new ReadPosition(
                in.number(), in.number(), in.number(), in.integer(), in.integer(), in.number(), in.flag());
        SourceFacts facts = facts(in);
        // An index before version 8 ends here, and names only the main checkouts of linked worktrees.
        if (source.checkout() != null && in.hasMore()) {
            source = source.withProject(
                    source.project(), new Checkout(source.checkout().main(), in.flag(), in.optionalText()));
        }
        return new Checkpoint(source, extent, position, facts);
    }

    public static List<Stored<FileStamp>> stamps(LeafReader segment) throws IOException {
        return all(
                segment,
                Schema.STAMP,
                in -> new FileStamp(in.text(), in.number(), in.number(), in.integer(), in.number()));
    }

    private static <T> List<Stored<T>> all(LeafReader segment, String field, Function<BinaryReader, T> read)
            throws IOException {
        List<Stored<T>> all = new ArrayList<>();
        BinaryDocValues values = DocValues.getBinary(segment, field);

        for (int doc = values.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = values.nextDoc()) {
            all.add(new Stored<>(doc, read.apply(new BinaryReader(values.binaryValue()))));
        }
        return all;
    }

    private static BytesRef write(AdapterState state) {
        BinaryWriter out = new BinaryWriter().number(state.tables().size());
        for (String table : state.tables()) {
            List<String> keys = state.keys(table);
            out.text(table).number(keys.size());
            for (String key : keys) {
                out.text(key).text(state.get(table, key));
            }
        }
        out.number(state.archivedRows().size());
        state.archivedRows().forEach((id, row) -> {
            out.number(id).number(row.hash()).number(row.lines().size());
            row.lines().forEach(out::number);
        });
        return out.finish();
    }

    public static AdapterState state(Document document) {
        BinaryReader in = new BinaryReader(document.getBinaryValue(Schema.STORED));
        AdapterState state = new AdapterState();
        for (int tables = in.integer(); tables > 0; tables--) {
            String table = in.text();
            for (int rows = in.integer(); rows > 0; rows--) {
                state.put(table, in.text(), in.text(), Integer.MAX_VALUE);
            }
        }
        for (int rows = in.integer(); rows > 0; rows--) {
            state.archivedRows()
                    .put(in.number(), new AdapterState.ArchivedRow(in.number(), list(in, BinaryReader::number)));
        }
        return state;
    }

    private static void write(Source source, BinaryWriter out) {
        SourceName name = source.name();
        out.number(source.key().bits());
        out.text(name.agent())
                .text(name.name())
                .text(name.session())
                .text(name.subagent())
                .choice(name.format())
                .flag(name.side());
        out.number(source.ordinal())
                .text(source.path())
                .number(source.replaces() == null ? -1 : source.replaces().bits());
        out.flag(source.onDisk())
                .number(source.settled())
                .text(source.project())
                .text(source.checkout() == null ? null : source.checkout().main());
    }

    private static Source source(BinaryReader in) {
        SourceKey key = new SourceKey(in.number());
        SourceName name = new SourceName(in.text(), in.text(), in.text(), in.text(), in.choice(FORMATS), in.flag());
        int ordinal = in.integer();
        String path = in.text();
        long replaces = in.number();
        return new Source(
                key,
                name,
                ordinal,
                path,
                replaces < 0 ? null : new SourceKey(replaces),
                in.flag(),
                in.number(),
                in.optionalText(),
                Optional.ofNullable(in.optionalText())
                        .map(main -> new Checkout(main, true, null))
                        .orElse(null));
    }

    private static void write(SourceFacts facts, BinaryWriter out) {
        Title title = facts.title();
        Counts counts = facts.counts();
        out.text(facts.session()).text(facts.project()).flag(title != null);
        if (title != null) {
            out.text(title.text()).choice(title.origin());
        }
        out.choice(facts.kind())
                .text(facts.parent())
                .text(facts.wraps())
                .time(facts.started())
                .time(facts.ended())
                .texts(facts.models());
        out.number(counts.records())
                .number(counts.entries())
                .number(counts.unparsed())
                .number(counts.prompts())
                .number(counts.replies());
        out.number(counts.calls())
                .number(counts.commands())
                .number(counts.edits())
                .number(counts.failures());
        out.text(facts.lastRecord()).number(facts.titlesOfOthers().size());
        facts.titlesOfOthers().forEach((record, text) -> out.text(record).text(text));
        out.number(facts.processes().size());
        facts.processes().forEach((record, identity) -> out.text(record).text(identity));
        out.number(facts.abandoned().size());
        facts.abandoned().forEach(range -> out.number(range.first()).number(range.last()));
        out.number(facts.resumesAt())
                .number(facts.compactedAt())
                .number(facts.gaps().size());
        facts.gaps()
                .forEach(gap -> out.choice(gap.reason())
                        .number(gap.offset())
                        .number(gap.line())
                        .text(gap.detail()));
        out.number(facts.unknownRecords().size());
        facts.unknownRecords()
                .forEach((type, unknown) ->
                        out.text(type).number(unknown.count()).number(unknown.firstLine()));
        out.flag(facts.afterClear()).texts(facts.attachments());
        RemoteEvidence remote = facts.remote();
        out.flag(facts.onBranch()).flag(remote != null);
        if (remote != null) {
            out.text(remote.remote()).choice(remote.strength());
        }
        out.number(facts.launches().size());
        facts.launches().forEach(launch -> out.text(launch.agent()).number(launch.clock()));
    }

    private static SourceFacts facts(BinaryReader in) {
        return new SourceFacts(
                in.optionalText(),
                in.optionalText(),
                in.flag() ? new Title(in.text(), in.choice(ORIGINS)) : null,
                in.optionalChoice(KINDS),
                in.optionalText(),
                in.optionalText(),
                in.time(),
                in.time(),
                in.texts(),
                new Counts(
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number(),
                        in.number()),
                in.optionalText(),
                map(in, BinaryReader::text),
                map(in, BinaryReader::text),
                list(in, item -> new LineRange(item.number(), item.number())),
                in.number(),
                in.number(),
                list(
                        in,
                        item -> new Gap(
                                "",
                                item.choice(Gap.Reason.values()),
                                item.number(),
                                item.number(),
                                item.optionalText())),
                map(in, item -> new SourceFacts.UnknownRecords(item.number(), item.number())),
                // An index before version 6 ends here.
                in.hasMore() && in.flag(),
                in.hasMore() ? in.texts() : List.of(),
                // One before version 8 ends here.
                in.hasMore() && in.flag(),
                in.hasMore() && in.flag()
                        ? new RemoteEvidence(in.text(), in.choice(RemoteEvidence.Strength.values()))
                        : null,
                in.hasMore() ? list(in, item -> new Launch(item.text(), item.number())) : List.of());
    }

    private static <T> List<T> list(BinaryReader in, Function<BinaryReader, T> item) {
        int count = in.integer();
        List<T> items = count == 0 ? List.of() : new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(item.apply(in));
        }
        return items;
    }

    private static <T> Map<String, T> map(BinaryReader in, Function<BinaryReader, T> value) {
        int count = in.integer();
        Map<String, T> items = count == 0 ? Map.of() : new TreeMap<>();
        for (int i = 0; i < count; i++) {
            items.put(in.text(), value.apply(in));
        }
        return items;
    }
}
