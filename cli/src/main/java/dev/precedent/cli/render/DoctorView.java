package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.indexer.admin.Diagnosis;

/** Formats the findings of {@code doctor}. */
public final class DoctorView {
    private DoctorView() {}

    public static String text(Diagnosis diagnosis) {
        return diagnosis.findings().stream().map(DoctorView::line).collect(joining())
                + (diagnosis.stored() || diagnosis.sources() == 0
                        ? ""
                        : "note: Nothing is archived yet, so the transcripts themselves were checked. precedent sync makes the store.\n")
                + (diagnosis.ok() ? "ok: " : "NOT OK: ") + Amounts.count(diagnosis.sources(), "source") + " checked, "
                + Amounts.count(diagnosis.findings().size(), "finding") + "\n";
    }

    private static String line(Diagnosis.Finding finding) {
        return finding.severity().label() + ": " + (finding.agent() == null ? "" : finding.agent() + ": ")
                + finding.message()
                + (finding.example() == null
                        ? ""
                        : " " + finding.count() + " found; see precedent read " + finding.example())
                + "\n";
    }
}
