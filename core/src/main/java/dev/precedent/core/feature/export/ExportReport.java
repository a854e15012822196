package dev.precedent.core.feature.export;

import dev.precedent.core.model.Ref;
import java.util.List;

/** What an export holds, and what it hides. */
public record ExportReport(int sessions, long entries, List<Masked> redactions) {
    /** How often one kind of secret was masked in one record. A session's own fields count as its first line. */
    public record Masked(String kind, Ref ref, int count) {
        public Masked {
            ref = ref.withoutOffset();
        }
    }
}
