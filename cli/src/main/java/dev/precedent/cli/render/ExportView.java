package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.export.ExportReport;
import dev.precedent.core.model.Coverage;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reports what an export wrote and redacted. It gives each secret's kind and ref, never its value.
 *
 * @param out null if nothing was written
 */
public record ExportView(
        @Nullable String out,
        Coverage coverage,
        @JsonUnwrapped ExportReport report) {
    public String text(boolean listing) {
        Map<String, Integer> kinds = new TreeMap<>();
        Table locations = new Table();
        for (ExportReport.Redaction masked : report.redactions()) {
            kinds.merge(masked.kind(), masked.count(), Integer::sum);
            locations.row("  " + masked.ref().record(), masked.kind(), masked.count() == 1 ? "" : masked.count() + "x");
        }
        return "wrote " + ("-".equals(out) ? "to standard output" : requireNonNullElse(out, "nothing")) + ": "
                + Amounts.count(report.sessions(), "session") + ", " + Amounts.count(report.entries(), "entry") + "\n"
                + "masked: "
                + (kinds.isEmpty()
                        ? "nothing"
                        : kinds.entrySet().stream()
                                        .map(kind -> kind.getValue() + " " + kind.getKey())
                                        .collect(joining(", "))
                                + (listing ? "" : " (--check lists them)"))
                + "\n"
                + (listing ? locations : "")
                + "note: masking goes by pattern, so read an export before you publish it\n"
                + CoverageView.text(coverage) + "\n";
    }
}
