package dev.precedent.core.feature.export;

import dev.precedent.core.model.Ref;
import java.util.List;

/** Counts what an export contains, and lists what was redacted. */
public record ExportReport(int sessions, long entries, List<Redaction> redactions) {
    /** How often one kind of secret was redacted in one record. A session's title and paths count as line 1. */
    public record Redaction(String kind, Ref ref, int count) {
        public Redaction {
            ref = ref.withoutOffset();
        }
    }
}
