package dev.precedent.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.export.Pages;
import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.cli.render.SqlView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.sql.Preset;
import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

final class SqlCommand extends Action {
    private enum Form implements Labelled {
        TABLE,
        CSV,
        HTML
    }

    private final Flag<Optional<String>> query =
            flags.optionalOperand("QUERY", "One SELECT, in SQLite's dialect. With none, the tables are shown.");
    private final Flag<Optional<String>> file = flags.optionalText("--file", "F", "Read the query from a file.");
    private final Flag<Optional<String>> preset =
            flags.optionalText("--preset", "NAME", "activity, tools, failures, files or tokens.");
    private final Flag<String> form = flags.text("--as", "FORM", Form.TABLE.label(), "table (default), csv or html.");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Ask the selected history in read-only SQL.
                The tables are sessions, messages, tool_calls, commands and usage. Their text is masked.
                """, """
                Examples:
                  precedent sql --preset failures --project .
                  precedent sql "SELECT ref, command FROM commands WHERE exit_code = 127" --as csv
                """);
    }

    @Override
    int run(Context context) {
        Form chosen = Labelled.parse(Form.values(), "--as form", form.get());
        Optional<String> text = text(context);
        Answer<Optional<SqlResult>> answer = text.isPresent()
                ? context.precedent().sql(text.get(), context.filters(filters))
                : new Answer<>(
                        Optional.of(SqlResult.schema()),
                        context.precedent().status(context.filters(filters)).coverage());
        context.print(
                () -> SqlView.json(answer),
                style -> answer.value()
                        .map(result -> switch (chosen) {
                            case TABLE ->
                                SqlView.table(result, text.isPresent()) + CoverageView.text(answer.coverage()) + "\n";
                            case CSV -> SqlView.csv(result);
                            case HTML -> Pages.table(result, answer.coverage());
                        })
                        .orElse(""));
        if (answer.value().isEmpty()) {
            context.printer().notice("precedent: timed out; allow more with --timeout, or narrow with a filter");
        } else if (chosen == Form.CSV) {
            context.printer().notice(CoverageView.text(answer.coverage()));
        }
        return answer.value().isEmpty() ? Exit.INCOMPLETE : context.exit(answer.coverage());
    }

    private Optional<String> text(Context context) {
        if (Stream.of(query, file, preset)
                        .filter(flag -> flag.get().isPresent())
                        .count()
                > 1) {
            throw PrecedentException.usage("Give a query, --file or --preset, and only one of them.");
        }
        return query.get()
                .or(() -> preset.get()
                        .map(name -> Labelled.parse(Preset.values(), "--preset", name)
                                .query()))
                .or(() -> file.get()
                        .map(name -> read(context.invocation().workingFolder().resolve(name))));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        } catch (IOException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.IO,
                    "Cannot read %s: %s.".formatted(file, UnreadableException.describe(e)),
                    e);
        }
    }
}
