package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.export.ExportReport;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an export wrote and masked. It names each secret's kind and place, and never the secret.
 *
 * @param out empty if nothing was written
 */
public record ExportView(Answer<ExportReport> answer, Optional<String> out) {
    public JsonObject json() {
        ExportReport report = answer.value();
        return JsonObject.root()
                .put("out", out.orElse(null))
                .put("sessions", report.sessions())
                .put("entries", report.entries())
                .put("coverage", CoverageView.json(answer.coverage()))
                .put(
                        "redactions",
                        report.redactions().stream()
                                .map(one -> new JsonObject()
                                        .put("kind", one.kind())
                                        .put("ref", one.ref().record())
                                        .put("count", one.count()))
                                .toList());
    }

    public String text(boolean listing) {
        ExportReport report = answer.value();
        Map<String, Integer> kinds = new TreeMap<>();
        Table places = new Table();
        for (ExportReport.Masked masked : report.redactions()) {
            kinds.merge(masked.kind(), masked.count(), Integer::sum);
            places.row("  " + masked.ref().record(), masked.kind(), masked.count() == 1 ? "" : masked.count() + "x");
        }
        return out.map(path -> "wrote " + path).orElse("wrote nothing") + ": "
                + Amounts.count(report.sessions(), "session") + ", " + Amounts.count(report.entries(), "entry") + "\n"
                + "masked: "
                + (kinds.isEmpty()
                        ? "nothing"
                        : kinds.entrySet().stream()
                                        .map(kind -> kind.getValue() + " " + kind.getKey())
                                        .collect(joining(", "))
                                + (listing ? "" : " (--check lists them)"))
                + "\n"
                + (listing ? places : "")
                + "note: masking goes by pattern, so read an export before you publish it\n"
                + CoverageView.text(answer.coverage()) + "\n";
    }
}
