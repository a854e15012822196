package dev.precedent.core.index.schema;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceSlice;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Fingerprint;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Tokenizer;
import dev.precedent.core.text.WordTokenStream;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
 * Entries as documents. One entry is one document whatever its size, so AND and NOT mean what they say.
 *
 * <p>An instance belongs to one thread, and each document must be added before the next is made.
 */
public final class EntryDocuments {
    private static final FieldType TEXT = new FieldType(TextField.TYPE_NOT_STORED);
    private static final int WORD_REACH = 100;
    private static final Role[] ROLES = Role.values();

    static {
        TEXT.freeze();
    }

    private final WordTokenStream words = new WordTokenStream();
    private final WordTokenStream nothing = new WordTokenStream();

    /**
     * An entry's document.
     *
     * @param quotes the stretches of its text not to store
     * @param withWords false if the caller supplies the postings of the text itself
     */
    public List<IndexableField> of(Entry entry, List<SourceSlice> quotes, boolean withWords) {
        Entry.Identity identity = entry.identity();
        Entry.Location place = entry.place();
        Entry.Metadata setting = entry.setting();
        List<IndexableField> fields = new ArrayList<>(20);
        fields.add(new StoredField(Schema.STORED, pack(entry, quotes)));
        fields.add(term(Schema.source(place.source())));
        fields.add(term(Schema.id(identity.key(), place.source())));
        fields.add(new NumericDocValuesField(Schema.SOURCE_BITS, place.source().bits()));
        fields.add(new NumericDocValuesField(Schema.PLACE, Schema.place(place.line(), place.part())));
        fields.add(new NumericDocValuesField(Schema.CLOCK, setting.clock()));
        fields.add(new NumericDocValuesField(Schema.COPY, identity.copy()));
        fields.add(new NumericDocValuesField(Schema.TURN, setting.turn()));
        fields.add(new NumericDocValuesField(Schema.KIND, EntryRow.kind(entry)));
        fields.add(new NumericDocValuesField(Schema.FINGERPRINT, Fingerprint.of(entry.text())));
        String textField = entry.superseded() ? "" : textField(entry);
        addEmptyTexts(fields, textField);
        if (entry.superseded()) {
            return fields;
        }
        if (identity.copy() != identity.key()) {
            fields.add(term(Schema.id(identity.copy(), place.source())));
        }
        if (identity.slot() != 0) {
            fields.add(term(Schema.id(identity.slot(), place.source())));
        }
        fields.add(new Field(textField, withWords ? words.of(entry.text()) : nothing, TEXT));
        fields.add(keyword(Schema.FLAG, textField));
        maskedTerms(entry.text()).forEach(term -> fields.add(keyword(Schema.MASKED, term)));
        fields.add(keyword(Schema.ROLE, entry.role().label()));
        fields.add(
                setting.model() == null
                        ? keyword(Schema.FLAG, Schema.NO_MODEL)
                        : keyword(Schema.MODEL, setting.model()));
        if (setting.branch() != null) {
            fields.add(keyword(Schema.BRANCH, setting.branch()));
        }
        if (setting.time() == null) {
            fields.add(keyword(Schema.FLAG, Schema.TIMELESS));
        }
        if (entry.selfCall()) {
            fields.add(keyword(Schema.FLAG, Schema.SELF_CALL));
        }
        if (entry.role() == Role.TOOL_CALL && ToolPurpose.of(entry.tool()) == ToolPurpose.RUN) {
            fields.add(keyword(Schema.FLAG, Schema.COMMAND));
        }
        if (entry.isFailure()) {
            fields.add(keyword(Schema.FLAG, Schema.FAILURE));
        }
        if (entry.tool() != null) {
            addTool(entry.tool(), fields);
        }
        return fields;
    }

    private static Set<String> maskedTerms(String text) {
        Set<String> terms = new HashSet<>();
        for (Mask mask : Redactor.USUAL.masks(text, new Span(0, text.length()))) {
            // A word may start before its mask, or end after it.
            int start = mask.start();
            int end = mask.end();
            while (start > 0 && mask.start() - start < WORD_REACH && text.charAt(start - 1) > ' ') {
                start--;
            }
            while (end < text.length() && end - mask.end() < WORD_REACH && text.charAt(end) > ' ') {
                end++;
            }
            boolean touches = false;
            for (Tokenizer words = new Tokenizer().reset(text.substring(start, end)); words.next(); ) {
                if (words.kind() == Tokenizer.Kind.WORD) {
                    touches = start + words.end() > mask.start() && start + words.start() < mask.end();
                }
                if (touches || words.kind() == Tokenizer.Kind.WHOLE) {
                    terms.add(words.term());
                }
            }
        }
        return terms;
    }

    /** Lucene looks up a document's length for every posting that it writes, which is slow unless all have one. */
    private void addEmptyTexts(List<IndexableField> fields, String except) {
        for (String field : Schema.TEXTS) {
            if (!field.equals(except)) {
                fields.add(new Field(field, nothing, TEXT));
            }
        }
    }

    public List<IndexableField> padded(List<IndexableField> document) {
        List<IndexableField> fields = new ArrayList<>(document);
        addEmptyTexts(fields, "");
        return fields;
    }

    /** The field that an entry's words go in. */
    public static String textField(Entry entry) {
        return switch (entry.role()) {
            case USER, ASSISTANT, THINKING, SUMMARY -> Schema.CONVERSATION;
            case TOOL_CALL, TOOL_RESULT, UNPARSED -> entry.selfCall() ? Schema.BOILERPLATE : Schema.TOOL_TEXT;
            case SYSTEM -> Schema.BOILERPLATE;
        };
    }

    private static void addTool(ToolUse tool, List<IndexableField> fields) {
        if (!tool.name().isEmpty()) {
            fields.add(keyword(Schema.TOOL, tool.name().toLowerCase(Locale.ROOT)));
        }
        for (String label : tool.labels()) {
            fields.add(keyword(Schema.TOOL, label.toLowerCase(Locale.ROOT)));
        }
        if (tool.outcome() != null) {
            fields.add(keyword(Schema.STATUS, tool.outcome().label()));
        }
        for (String path : tool.edited()) {
            fields.add(keyword(Schema.EDITED, RecordedPaths.comparable(path)));
        }
    }

    private static BytesRef pack(Entry entry, List<SourceSlice> quotes) {
        Entry.Identity identity = entry.identity();
        Entry.Location place = entry.place();
        Entry.Metadata setting = entry.setting();
        BinaryWriter out = new BinaryWriter()
                .number(identity.key())
                .number(identity.copy() - identity.key())
                .number(identity.slot())
                .number(place.source().bits())
                .number(place.line())
                .number(place.part())
                .number(place.column())
                .time(setting.time())
                .number(setting.clock())
                .number(setting.turn())
                .number(setting.message())
                .number(setting.sequence())
                .text(setting.model())
                .text(setting.branch())
                .flag(setting.delegated())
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
                // The text nearly always opens with its command.
                boolean opens = entry.text().startsWith(command);
                out.number(opens ? command.length() : -1).text(opens ? "" : command);
            }
        }
        out.number(quotes.size());
        int at = 0;
        for (SourceSlice quote : quotes) {
            out.text(entry.text().substring(at, quote.inText()))
                    .number(quote.offset())
                    .number(quote.size())
                    .number(quote.checksum())
                    .number(quote.inString())
                    .number(quote.length());
            at = quote.inText() + quote.length();
        }
        return out.finish(entry.text().substring(at));
    }

    private static String text(BinaryReader in, Entry.Location place, SliceResolver quotations) throws IOException {
        List<String> pieces = new ArrayList<>();
        int at = 0;
        for (int quotes = in.integer(); quotes > 0; quotes--) {
            pieces.add(in.text());
            SourceSlice quote = new SourceSlice(
                    in.number(),
                    in.integer(),
                    in.integer(),
                    in.integer(),
                    at + pieces.getLast().length(),
                    in.integer());
            pieces.add(quotations.textOf(place.source(), place.line(), quote));
            at = quote.inText() + quote.length();
        }
        pieces.add(in.rest());
        pieces.removeIf(String::isEmpty);
        return pieces.size() == 1 ? pieces.getFirst() : String.join("", pieces);
    }

    public static Entry entry(Document document, SliceResolver quotations) throws IOException {
        return entry(document, quotations, Schema.VERSION);
    }

    /** The same from an index of an earlier version. */
    public static Entry entry(Document document, SliceResolver quotations, int version) throws IOException {
        BinaryReader in = new BinaryReader(document.getBinaryValue(Schema.STORED));
        long key = in.number();
        Entry.Identity identity = new Entry.Identity(key, key + in.number(), in.number());
        Entry.Location place = new Entry.Location(new SourceKey(in.number()), in.number(), in.integer(), in.integer());
        Entry.Metadata setting = new Entry.Metadata(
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
        String text = text(in, place, quotations);
        return new Entry(identity, place, setting, role, subtype, tool.apply(text), text, selfCall, superseded);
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
            String spelt = in.text();
            commands.add(text -> length < 0 ? spelt : text.substring(0, Math.min(length, text.length())));
        }
        return text -> {
            ToolUse tool = bare;
            for (UnaryOperator<String> command : commands) {
                tool = tool.running(command.apply(text));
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
