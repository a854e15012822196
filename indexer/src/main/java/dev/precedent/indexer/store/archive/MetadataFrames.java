package dev.precedent.indexer.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Encodes a {@link Source} as a skippable frame of JSON. A file starts with one; the last one wins. */
final class MetadataFrames {
    static final int MAGIC = 0x184D2A51;
    static final int MAX_SIZE = 1 << 16;

    private MetadataFrames() {}

    static ByteBuffer frame(Source source) {
        SourceName name = source.name();
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("agent", Json.of(name.agent()));
        fields.put("name", Json.of(name.name()));
        fields.put("ordinal", Json.of(source.ordinal()));
        fields.put("session", Json.of(name.session()));
        fields.put("subagent", Json.of(name.subagent()));
        fields.put("layout", Json.of(name.format().label()));
        fields.put("side", Json.of(name.side()));
        fields.put("path", Json.of(source.path()));
        fields.put("on_disk", Json.of(source.onDisk()));
        fields.put("settled", Json.of(source.settled()));
        fields.put(
                "replaces",
                source.replaces() == null
                        ? Json.MISSING
                        : Json.of(source.replaces().toString()));
        fields.put("project", source.project() == null ? Json.MISSING : Json.of(source.project()));
        Checkout checkout = source.checkout();
        if (checkout != null) {
            fields.put(checkout.linked() ? "repository" : "checkout", Json.of(checkout.main()));
            fields.put("remote", checkout.remote() == null ? Json.MISSING : Json.of(checkout.remote()));
        }
        return SkippableFrames.of(MAGIC, Json.object(fields).toString().getBytes(UTF_8));
    }

    /** Returns null if the content is damaged. */
    static @Nullable Source parse(ByteBuffer content) {
        Json json = Optional.ofNullable(SkippableFrames.checkedText(content))
                .flatMap(JsonReader::parse)
                .orElse(Json.MISSING);
        for (SourceName.Format layout : SourceName.Format.values()) {
            if (json.get("layout").is(layout.label())) {
                SourceName name = new SourceName(
                        json.text("agent"),
                        json.text("name"),
                        json.text("session"),
                        json.text("subagent"),
                        layout,
                        json.get("side").isTrue());
                int ordinal = (int) json.number("ordinal");
                return new Source(
                        SourceKey.of(name, ordinal),
                        name,
                        ordinal,
                        json.text("path"),
                        SourceKey.parse(json.text("replaces")).orElse(null),
                        json.get("on_disk").isTrue(),
                        json.number("settled"),
                        json.get("project").exists() ? json.text("project") : null,
                        checkout(json));
            }
        }
        return null;
    }

    private static @Nullable Checkout checkout(Json json) {
        Json main = json.get("repository").or(json.get("checkout"));
        return main.exists()
                ? new Checkout(
                        main.text(),
                        json.get("repository").exists(),
                        json.get("remote").exists() ? json.text("remote") : null)
                : null;
    }
}
