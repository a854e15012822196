package dev.precedent.core.agent.snapshot;

import dev.precedent.core.model.Billing;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Formats a snapshot's lines. Each has its kind in {@code record}, and all but the header a session {@code key}. */
public final class SnapshotRecords {
    public static final String HEADER = "{\"record\":\"precedent-snapshot\",\"schema\":1}";

    private final String key;

    public SnapshotRecords(SourceKey session) {
        key = session.toString();
    }

    /** {@link SnapshotAdapter} defines which fields are read back. */
    public String session(Map<String, Json> fields) {
        Map<String, Json> line = start("session");
        line.putAll(fields);
        return finish(line);
    }

    public String entry(Entry entry, boolean abandoned) {
        Map<String, Json> line = start("entry");
        line.put("ref", Json.of(entry.location().ref().record()));
        line.put("id", Json.of(Long.toHexString(entry.identity().key())));
        line.put("copy", Json.of(Long.toHexString(entry.identity().copy())));
        line.put("time", text(entry.metadata().time()));
        line.put("role", Json.of(entry.role().label()));
        line.put("subtype", text(entry.subtype()));
        line.put("model", text(entry.metadata().model()));
        line.put("branch", text(entry.metadata().branch()));
        line.put("abandoned", abandoned ? Json.of(true) : Json.MISSING);
        line.put("delegated", entry.metadata().delegated() ? Json.of(true) : Json.MISSING);
        ToolUse tool = entry.tool();
        if (tool != null) {
            line.put("tool", Json.of(tool.name()));
            line.put(
                    "status",
                    text(tool.outcome() == null ? null : tool.outcome().label()));
            line.put("call", text(tool.call() == 0 ? null : Long.toHexString(tool.call())));
            line.put("labels", texts(tool.labels()));
            line.put("targets", texts(tool.targets()));
            line.put("edited", texts(tool.edited()));
            line.put("commands", texts(tool.commands()));
        }
        line.put("text", Json.of(entry.text()));
        return finish(line);
    }

    public String usage(Usage usage) {
        Map<String, Json> line = start("usage");
        Tokens tokens = usage.tokens();
        line.put("id", Json.of(Long.toHexString(usage.key())));
        line.put("time", text(usage.time()));
        line.put("model", text(usage.model()));
        line.put("input", Json.of(tokens.input()));
        line.put("output", Json.of(tokens.output()));
        line.put("cache_read", Json.of(tokens.cacheRead()));
        line.put("cache_write", Json.of(tokens.cacheWrite()));
        line.put("reasoning", Json.of(tokens.reasoning()));
        line.put("cost", usage.cost() == null ? Json.MISSING : Json.of(usage.cost()));
        line.put("context", Json.of(usage.context()));
        line.put("context_limit", Json.of(usage.contextLimit()));
        line.put(
                "basis",
                text(usage.basis() == Usage.Basis.WHOLE ? null : usage.basis().label()));
        Billing billing = usage.billing();
        line.put("prompt", Json.of(billing.prompt()));
        line.put("cache_write_1h", billing.hourCacheWrite() == 0 ? Json.MISSING : Json.of(billing.hourCacheWrite()));
        line.put(
                "tier",
                text(
                        billing.tier() == Billing.Tier.STANDARD
                                ? null
                                : billing.tier().label()));
        return finish(line);
    }

    private Map<String, Json> start(String record) {
        Map<String, Json> line = new LinkedHashMap<>();
        line.put("record", Json.of(record));
        line.put("key", Json.of(key));
        return line;
    }

    private static String finish(Map<String, Json> line) {
        line.values().removeIf(value -> !value.exists());
        return Json.object(line).toString();
    }

    public static Json text(@Nullable Object value) {
        return value == null ? Json.MISSING : Json.of(value.toString());
    }

    private static Json texts(List<String> values) {
        return values.isEmpty()
                ? Json.MISSING
                : Json.array(values.stream().map(Json::of).toList());
    }
}
