package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.indexer.admin.Backup;
import dev.precedent.indexer.admin.Restore;

/** Formats the reports of {@code backup} and {@code restore}. */
public final class BackupView {
    private BackupView() {}

    public static String text(Backup.Report report) {
        return "wrote " + Amounts.count(report.sources(), "source") + " to " + report.file() + " ("
                + Amounts.bytes(report.bytes()) + ", unmasked)\n"
                + (report.damaged().isEmpty()
                        ? ""
                        : "warning: damaged in the store, and so in this backup: " + report.damaged()
                                + "; see precedent doctor\n")
                + (report.unarchived() == null
                        ? ""
                        : "warning: it lacks what is new in "
                                + Amounts.count(report.unarchived().files(), "file")
                                + ", since the store cannot be written ("
                                + report.unarchived().cause() + ")\n");
    }

    public static String text(Restore.Report report) {
        return "added " + Amounts.count(report.added(), "source") + ", extended " + report.extended() + ", already had "
                + report.unchanged()
                + (report.forgotten() == 0 ? "" : ", left out " + report.forgotten() + " forgotten") + "\n"
                + report.renamed().entrySet().stream()
                        .map(keys -> "the backup's " + keys.getKey() + " differs from the one here, and is kept as "
                                + keys.getValue() + "\n")
                        .collect(joining())
                + (report.damaged().isEmpty()
                        ? ""
                        : "warning: damaged in the backup, and restored only as far as they could be read: "
                                + report.damaged() + "\n");
    }
}
