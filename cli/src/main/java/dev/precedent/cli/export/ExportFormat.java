package dev.precedent.cli.export;

import dev.precedent.cli.render.Style;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Labelled;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** The output formats of an export. */
public enum ExportFormat implements Labelled {
    MD,
    HTML,
    JSONL;

    /** The format that a path's extension implies. */
    public static ExportFormat of(Path path) {
        String name = FileNames.name(path, 0).toLowerCase(Locale.ROOT);
        return name.matches(".*\\.(md|markdown|txt)") ? MD : name.matches(".*\\.(jsonl?|ndjson)") ? JSONL : HTML;
    }

    public Exporter.Sink writer(Path path, ExportFiles files, Optional<String> title, ZoneId zone) {
        return this == HTML && !FileNames.name(path, 0).matches("(?i).*\\.html?")
                ? new SiteWriter(path, files, title, style(zone))
                : writer(text -> files.append(path, text), title, zone);
    }

    /** Writes one document. */
    public Exporter.Sink writer(Consumer<String> out, Optional<String> title, ZoneId zone) {
        return switch (this) {
            case MD -> new MarkdownWriter(out, title, style(zone));
            case JSONL -> new SnapshotWriter(out);
            case HTML -> new PageWriter(out, title, style(zone));
        };
    }

    private static Style style(ZoneId zone) {
        return new Style(false, false, Clock.system(zone), "");
    }
}
