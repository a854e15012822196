package dev.precedent.cli.command;

import dev.precedent.cli.export.Destination;
import dev.precedent.cli.export.ExportForm;
import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.ExportView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.export.ExportReport;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

final class ExportCommand extends Action {
    private final Flag<List<String>> sessions = flags.operands("SESSION", "By default all that the filters select.");
    private final Flag<Optional<String>> out =
            flags.optionalText("--out", "PATH", "The file to write, or a site's folder.");
    private final Flag<Optional<String>> form =
            flags.optionalText("--as", "FORM", "md, html or jsonl (default: by PATH's ending; with none, a site).");
    private final Flag<Optional<String>> title = flags.optionalText("--title", "T", "The heading.");
    private final Flag<Boolean> check = flags.toggle("--check", "Only list what would be masked.");
    private final Flag<Optional<String>> report =
            flags.optionalText("--report-out", "FILE", "Also write that list, as JSON.");
    private final Flag<Boolean> yes =
            flags.toggle("--yes", "Confirm --redact none, or replacing a file that is no export.");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Write sessions as Markdown, HTML or a snapshot, with secrets masked.
                HTML is one page if PATH ends in .html, and else a site. precedent sync PATH reads a snapshot back.
                """, """
                Examples:
                  precedent export a1b2c3d4e5 --out session.md
                  precedent export --project . --out site --redact strict
                """);
    }

    @Override
    int run(Context context) {
        if (context.options().redaction() == RedactionMode.NONE && !yes.get() && !check.get()) {
            throw PrecedentException.usage(
                    "--redact none would write every secret in these sessions. Add --yes if that is meant.");
        }
        Engine engine = context.precedent();
        Destination destination = new Destination(engine::isOffLimits, yes.get());
        form.get().ifPresent(name -> Labelled.parse(ExportForm.values(), "--as form", name));
        Optional<Path> reportFile = report.get().map(name -> path("--report-out", name, context));
        Optional<Path> target = check.get()
                ? Optional.empty()
                : Optional.of(path("--out", out.get().orElse(""), context));
        if (target.isPresent() && target.equals(reportFile)) {
            throw PrecedentException.usage("--out and --report-out name the same file.");
        }
        reportFile.ifPresent(destination::requireWritable);
        try (destination) {
            Exporter.Sink sink = target.map(path -> ExportForm.of(form.get(), path)
                            .writer(
                                    path,
                                    destination,
                                    title.get(),
                                    context.style().clock().getZone()))
                    .orElse(transcript -> {});
            Answer<ExportReport> answer = engine.export(context.filters(filters).withSessions(sessions.get()), sink);
            int status = context.exit(answer.coverage(), answer.value().sessions() > 0, false);
            ExportView view = new ExportView(answer, out.get().filter(name -> !check.get() && status == Exit.OK));
            reportFile.ifPresent(file -> destination.append(file, view.json() + "\n"));
            if (status == Exit.OK) {
                destination.publish();
            }
            context.print(view::json, style -> view.text(check.get()));
            return status;
        }
    }

    private static Path path(String flag, String name, Context context) {
        if (name.isBlank()) {
            throw PrecedentException.usage(
                    "export needs a path after %s. To only see what would be masked, use --check.".formatted(flag));
        }
        return context.invocation().workingFolder().resolve(name).normalize();
    }
}
