package dev.precedent.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.export.ExportFiles;
import dev.precedent.cli.export.ExportFormat;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.ExportView;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.export.ExportReport;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Engine;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Write sessions as Markdown, HTML or a snapshot, with secrets masked.
        HTML is one page if PATH ends in .html, and else a site. precedent sync PATH reads a snapshot back.
        """, footer = """
        Examples:
          precedent export a1b2c3d4e5 --out session.md
          precedent export --project . --out site --redact strict
        """)
record ExportCommand(
        @Param(positional = true, label = "SESSION", help = "By default all that the filters select.")
        List<String> sessions,

        @Param(label = "PATH", help = "The file to write, a site's folder, or - for standard output.") @Nullable
        String out,

        @Param(
                name = "as",
                label = "FORM",
                help = "md, html or jsonl (default: by PATH's ending; with none, a site; md for -).")
        @Nullable
        ExportFormat form,

        @Param(label = "T", help = "The heading.") @Nullable String title,
        @Param(help = "Only list what would be masked.") boolean check,

        @Param(label = "FILE", help = "Also write that list, as JSON.") @Nullable
        String reportOut,

        @Param(help = "Confirm --redact none, or replacing a file that is no export.")
        boolean yes,

        Filters filters)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        if (context.options().redact() == RedactionMode.NONE && !yes && !check) {
            throw PrecedentException.usage(
                    "--redact none would write every secret in these sessions. Add --yes if that is meant.");
        }
        Engine engine = context.engine();
        ExportFiles destination = new ExportFiles(engine::isProtected, yes);
        Optional<Path> reportFile = Optional.ofNullable(reportOut).map(name -> path("--report-out", name, context));
        boolean toOutput = !check && "-".equals(out);
        if (toOutput && context.options().json()) {
            throw PrecedentException.usage(
                    "--out - and --json would share standard output. Use --report-out FILE for the JSON.");
        }
        Optional<Path> target =
                check || toOutput ? Optional.empty() : Optional.of(path("--out", requireNonNullElse(out, ""), context));
        if (target.isPresent() && target.equals(reportFile)) {
            throw PrecedentException.usage("--out and --report-out name the same file.");
        }
        reportFile.ifPresent(destination::requireWritable);
        try (destination) {
            ZoneId zone = context.style().clock().getZone();
            Exporter.Sink sink = toOutput
                    ? requireNonNullElse(form, ExportFormat.MD)
                            .writer(context.printer()::text, Optional.ofNullable(title), zone)
                    : target.map(path -> requireNonNullElse(form, ExportFormat.of(path))
                                    .writer(path, destination, Optional.ofNullable(title), zone))
                            .orElse(transcript -> {});
            Answer<ExportReport> answer = engine.export(filters.withSessions(sessions), sink);
            int status = context.exit(answer.coverage(), answer.value().sessions() > 0, false);
            ExportView view =
                    new ExportView(!check && status == Exit.OK ? out : null, answer.coverage(), answer.value());
            reportFile.ifPresent(file -> destination.append(file, JsonOutput.of(view)));
            if (status == Exit.OK) {
                destination.commit();
            }
            if (toOutput) {
                context.printer().flush();
                context.printer().prompt(view.text(false));
            } else {
                context.print(view, style -> view.text(check));
            }
            return status;
        }
    }

    private static Path path(String flag, String name, Context context) {
        if (name.isBlank()) {
            throw PrecedentException.usage(
                    "export needs a path after %s; --out - writes to standard output. To only see what would be masked, use --check."
                            .formatted(flag));
        }
        if (name.equals("-")) {
            throw PrecedentException.usage(
                    "%s needs a file. For the list on standard output, use --check --json.".formatted(flag));
        }
        return context.invocation().workingFolder().resolve(name).normalize();
    }
}
