package dev.precedent.core.feature.excerpt;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.redact.Redactor;
import java.util.List;

/** Copies an entry for output that shows whole steps. */
public final class RedactedEntry {
    private RedactedEntry() {}

    /** Takes the text of the copy, which the caller has redacted, and redacts the other fields. */
    public static Entry of(Entry entry, String text, Redactor redactor) {
        Entry.Metadata metadata = entry.metadata();
        ToolUse tool = entry.tool();
        return new Entry(
                entry.identity(),
                entry.location(),
                new Entry.Metadata(
                        metadata.time(),
                        metadata.clock(),
                        metadata.turn(),
                        metadata.message(),
                        metadata.sequence(),
                        redactor.optionalLine(metadata.model()),
                        redactor.optionalLine(metadata.branch()),
                        metadata.delegated()),
                entry.role(),
                entry.subtype(),
                tool == null
                        ? null
                        : new ToolUse(
                                redactor.line(tool.name()),
                                redact(tool.labels(), redactor),
                                tool.outcome(),
                                redact(tool.targets(), redactor),
                                redact(tool.edited(), redactor),
                                redact(tool.commands(), redactor),
                                tool.call(),
                                tool.viewsFiles()),
                text,
                entry.selfCall(),
                entry.superseded());
    }

    private static List<String> redact(List<String> texts, Redactor redactor) {
        return texts.stream().map(redactor::redact).toList();
    }
}
