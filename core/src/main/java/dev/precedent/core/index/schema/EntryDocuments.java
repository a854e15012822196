package dev.precedent.core.index.schema;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Fingerprint;
import dev.precedent.core.text.WordTokenStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Converts entries to documents and back. An entry of any size is one document, so AND and NOT apply to all of it.
 *
 * <p>Not thread-safe. The token streams are reused, so add each document before building the next.
 */
public final class EntryDocuments {
    private static final FieldType TEXT = new FieldType(TextField.TYPE_NOT_STORED);

    private static final Role[] ROLES = Role.values();

    static {
        TEXT.freeze();
    }

    private final WordTokenStream words = new WordTokenStream();
    private final WordTokenStream empty = new WordTokenStream();

    /**
     * Builds an entry's document.
     *
     * @param slices the parts of its text to store by reference
     */
    public List<IndexableField> of(Entry entry, List<SourceSlice> slices) {
        return of(entry, slices, !entry.superseded());
    }

    /** A document that can be read beside a hit, but that no search matches and that changes no score. */
    public List<IndexableField> unsearchable(Entry entry) {
        return of(entry, List.of(), false);
    }

    private List<IndexableField> of(Entry entry, List<SourceSlice> slices, boolean searchable) {
        Entry.Identity identity = entry.identity();
        Entry.Location location = entry.location();
        Entry.Metadata metadata = entry.metadata();
        List<IndexableField> fields = new ArrayList<>(20);
        fields.add(new StoredField(Schema.STORED, encode(entry, slices)));
        fields.add(term(Schema.source(location.source())));
        fields.add(term(Schema.id(identity.key(), location.source())));
        fields.add(
                new NumericDocValuesField(Schema.SOURCE_BITS, location.source().bits()));
        fields.add(new NumericDocValuesField(Schema.SORT_KEY, Schema.sortKey(location.line(), location.part())));
        fields.add(new NumericDocValuesField(Schema.CLOCK, metadata.clock()));
        fields.add(new NumericDocValuesField(Schema.COPY, identity.copy()));
        fields.add(new NumericDocValuesField(Schema.TURN, metadata.turn()));
        fields.add(new NumericDocValuesField(Schema.KIND, EntryRow.kind(entry)));
        fields.add(new NumericDocValuesField(Schema.FINGERPRINT, Fingerprint.of(entry.text())));
        String textField = searchable ? textField(entry) : "";
        addEmptyTexts(fields, textField);
        if (!searchable) {
            return fields;
        }
        if (identity.copy() != identity.key()) {
            fields.add(term(Schema.id(identity.copy(), location.source())));
        }
        if (identity.slot() != 0) {
            fields.add(term(Schema.id(identity.slot(), location.source())));
        }
        fields.add(new Field(textField, words.of(entry.text()), TEXT));
        MaskedTerms masked = MaskedTerms.of(entry.text());
        masked.anywhere().forEach(term -> fields.add(keyword(Schema.MASKED, term)));
        masked.everywhere().forEach(term -> fields.add(keyword(Schema.ONLY_MASKED, term)));
        forEachKeyword(entry, (name, value) -> fields.add(keyword(name, value)));
        return fields;
    }

    /** Passes on the field and the value of each term that a filter can ask for. */
    public static void forEachKeyword(Entry entry, BiConsumer<String, String> keyword) {
        Entry.Metadata metadata = entry.metadata();
        keyword.accept(Schema.FLAG, textField(entry));
        keyword.accept(Schema.ROLE, entry.role().label());
        if (metadata.model() == null) {
            keyword.accept(Schema.FLAG, Schema.NO_MODEL);
        } else {
            keyword.accept(Schema.MODEL, metadata.model());
        }
        if (metadata.branch() != null) {
            keyword.accept(Schema.BRANCH, metadata.branch());
        }
        if (metadata.time() == null) {
            keyword.accept(Schema.FLAG, Schema.NO_TIME);
        }
        if (entry.selfCall()) {
            keyword.accept(Schema.FLAG, Schema.SELF_CALL);
        }
        if (entry.role() == Role.TOOL_CALL && ToolPurpose.of(entry.tool()) == ToolPurpose.RUN) {
            keyword.accept(Schema.FLAG, Schema.COMMAND);
        }
        if (entry.isFailure()) {
            keyword.accept(Schema.FLAG, Schema.FAILURE);
        }
        if (entry.tool() != null) {
            addTool(entry.tool(), keyword);
        }
    }

    /** Lucene reads a norm for every posting that it writes, which is slow unless every document has one. */
    private void addEmptyTexts(List<IndexableField> fields, String except) {
        for (String field : Schema.TEXTS) {
            if (!field.equals(except)) {
                fields.add(new Field(field, empty, TEXT));
            }
        }
    }

    /** Adds the empty text fields to a document that is not an entry, so that it has their norms too. */
    public List<IndexableField> padded(List<IndexableField> document) {
        List<IndexableField> fields = new ArrayList<>(document);
        addEmptyTexts(fields, "");
        return fields;
    }

    public static String textField(Entry entry) {
        return switch (entry.role()) {
            case USER, ASSISTANT, THINKING, SUMMARY -> Schema.CONVERSATION;
            case TOOL_CALL, TOOL_RESULT, UNPARSED -> entry.selfCall() ? Schema.BOILERPLATE : Schema.TOOL_TEXT;
            case SYSTEM -> Schema.BOILERPLATE;
        };
    }

    private static void addTool(ToolUse tool, BiConsumer<String, String> keyword) {
        if (!tool.name().isEmpty()) {
            keyword.accept(Schema.TOOL, tool.name().toLowerCase(Locale.ROOT));
        }
        for (String label : tool.labels()) {
            keyword.accept(Schema.TOOL, label.toLowerCase(Locale.ROOT));
        }
        if (tool.outcome() != null) {
            keyword.accept(Schema.STATUS, tool.outcome().label());
        }
        for (String path : tool.edited()) {
            keyword.accept(Schema.EDITED, RecordedPaths.comparable(path));
        }
    }

    private static BytesRef encode(Entry entry, List<SourceSlice> slices) {
        Entry.Identity identity = entry.identity();
        Entry.Location location = entry.location();
        Entry.Metadata metadata = entry.metadata();
        BinaryWriter out = new BinaryWriter()
                .number(identity.key())
                .number(identity.copy() - identity.key())
                .number(identity.slot())
                .number(location.source().bits())
                .number(location.line())
                .number(location.part())
                .number(location.column())
                .time(metadata.time())
                .number(metadata.clock())
                .number(metadata.turn())
                .number(metadata.message())
                .number(metadata.sequence())
                .text(metadata.model())
                .text(metadata.branch())
                .flag(metadata.delegated())
                .choice(entry.role())
                .text(entry.subtype())
                .flag(entry.selfCall())
                .flag(entry.superseded());
        ToolUse tool = entry.tool();
        out.flag(tool != null);
        if (tool != null) {
            out.text(tool.name())
                    .texts(tool.labels())
                    .choice(tool.outcome())
                    .texts(tool.targets())
                    .texts(tool.edited())
                    .number(tool.call())
                    .flag(tool.viewsFiles())
                    .number(tool.commands().size());
            for (String command : tool.commands()) {
                // The text nearly always starts with its command, so the length is enough.
                boolean isPrefix = entry.text().startsWith(command);
                out.number(isPrefix ? command.length() : -1).text(isPrefix ? "" : command);
            }
        }
        out.number(slices.size());
        int at = 0;
        for (SourceSlice slice : slices) {
            out.text(entry.text().substring(at, slice.inText()))
                    .number(slice.offset())
                    .number(slice.size())
                    .number(slice.checksum())
                    .number(slice.inString())
                    .number(slice.length());
            at = slice.inText() + slice.length();
        }
        return out.finish(entry.text().substring(at));
    }

    private static String text(BinaryReader in, Entry.Location location, SliceResolver resolver) throws IOException {
        List<String> pieces = new ArrayList<>();
        int at = 0;
        for (int slices = in.integer(); slices > 0; slices--) {
            pieces.add(in.text());
            SourceSlice slice = new SourceSlice(
                    in.number(),
                    in.integer(),
                    in.integer(),
                    in.integer(),
                    at + pieces.getLast().length(),
                    in.integer());
            pieces.add(resolver.textOf(location.source(), location.line(), slice));
            at = slice.inText() + slice.length();
        }
        pieces.add(in.rest());
        pieces.removeIf(String::isEmpty);
        return pieces.size() == 1 ? pieces.getFirst() : String.join("", pieces);
    }

    public static Entry entry(Document document, SliceResolver resolver) throws IOException {
        return entry(document, resolver, Schema.VERSION);
    }

    /** Reads an entry from an index of the given version. */
    public static Entry entry(Document document, SliceResolver resolver, int version) throws IOException {
        BinaryReader in = new BinaryReader(document.getBinaryValue(Schema.STORED));
        long key = in.number();
        Entry.Identity identity = new Entry.Identity(key, key + in.number(), in.number());
        Entry.Location location =
                new Entry.Location(new SourceKey(in.number()), in.number(), in.integer(), in.integer());
        Entry.Metadata metadata = new Entry.Metadata(
                in.time(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.optionalText(),
                in.optionalText(),
                in.flag());
        Role role = in.choice(ROLES);
        String subtype = in.optionalText();
        boolean selfCall = in.flag();
        boolean superseded = in.flag();
        Function<String, @Nullable ToolUse> tool = in.flag() ? tool(in, version) : text -> null;
        String text = text(in, location, resolver);
        return new Entry(identity, location, metadata, role, subtype, tool.apply(text), text, selfCall, superseded);
    }

    /** A tool's commands may refer to the text, which is stored after them. */
    private static Function<String, @Nullable ToolUse> tool(BinaryReader in, int version) {
        ToolUse bare = new ToolUse(
                in.text(),
                in.texts(),
                in.optionalChoice(Outcome.values()),
                in.texts(),
                in.texts(),
                List.of(),
                in.number(),
                version > 3 && in.flag());
        List<UnaryOperator<String>> commands = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            int length = in.integer();
            String literal = in.text();
            commands.add(text -> length < 0 ? literal : text.substring(0, Math.min(length, text.length())));
        }
        return text -> {
            ToolUse tool = bare;
            for (UnaryOperator<String> command : commands) {
                tool = tool.withCommand(command.apply(text));
            }
            return tool;
        };
    }

    static Field term(Term term) {
        return new StringField(term.field(), term.bytes(), Field.Store.NO);
    }

    private static Field keyword(String name, String value) {
        return new StringField(name, Schema.keyword(value), Field.Store.NO);
    }
}
