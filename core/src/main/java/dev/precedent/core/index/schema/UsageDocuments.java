package dev.precedent.core.index.schema;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Stores each response's usage as its own document, since a later record may correct it. */
public final class UsageDocuments {
    private UsageDocuments() {}

    public static List<IndexableField> of(Usage usage) {
        Tokens tokens = usage.tokens();
        SourceKey source = usage.ref().source();
        BytesRef stored = new BinaryWriter()
                .number(usage.key())
                .number(source.bits())
                .number(usage.ref().line())
                .number(usage.turn())
                .time(usage.time())
                .text(usage.model())
                .number(tokens.input())
                .number(tokens.output())
                .number(tokens.cacheRead())
                .number(tokens.cacheWrite())
                .number(tokens.reasoning())
                .flag(usage.cost() != null)
                .number(Double.doubleToLongBits(requireNonNullElse(usage.cost(), 0.0)))
                .number(usage.context())
                .number(usage.contextLimit())
                .choice(usage.basis())
                .number(usage.billing().prompt())
                .number(usage.billing().hourCacheWrite())
                .choice(usage.billing().tier())
                .finish();
        return List.of(
                new StoredField(Schema.STORED, stored),
                EntryDocuments.term(Schema.usage(source)),
                EntryDocuments.term(Schema.id(usage.key(), source)));
    }

    public static Usage usage(Document document) {
        BinaryReader in = new BinaryReader(document.getBinaryValue(Schema.STORED));
        return new Usage(
                in.number(),
                new Ref(new SourceKey(in.number()), in.number()),
                in.number(),
                in.time(),
                in.optionalText(),
                new Tokens(in.number(), in.number(), in.number(), in.number(), in.number()),
                cost(in.flag(), in.number()),
                in.number(),
                in.number(),
                in.hasMore() ? in.choice(Usage.Basis.values()) : Usage.Basis.WHOLE,
                in.hasMore()
                        ? new Billing(in.number(), in.number(), in.choice(Billing.Tier.values()))
                        : Billing.UNKNOWN);
    }

    private static @Nullable Double cost(boolean recorded, long bits) {
        return recorded ? Double.longBitsToDouble(bits) : null;
    }
}
