package dev.precedent.cli.command;

import dev.precedent.cli.export.HtmlPages;
import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.cli.render.SqlView;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.sql.Preset;
import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Ask the selected history in read-only SQL.
        The tables are sessions, messages, tool_calls, commands and usage. Their text is masked.
        """, footer = """
        Examples:
          precedent sql --preset failures --project .
          precedent sql "SELECT ref, command FROM commands WHERE exit_code = 127" --as csv
        """)
record SqlCommand(
        @Param(
                positional = true,
                label = "QUERY",
                help = "One SELECT, in SQLite's dialect. With none, the tables are shown.")
        @Nullable
        String query,

        @Param(label = "F", help = "Read the query from a file.") @Nullable
        Path file,

        @Param(label = "NAME", help = "activity, tools, failures, files or tokens.") @Nullable
        Preset preset,

        @Param(name = "as", label = "FORM", defaultValue = "table", help = "table (default), csv or html.")
        Form form,

        Filters filters)
        implements Operation.Command {
    enum Form implements Labelled {
        TABLE,
        CSV,
        HTML
    }

    @Override
    public int run(Context context) {
        if (Stream.of(query, file, preset).filter(Objects::nonNull).count() > 1) {
            throw PrecedentException.usage("Give a query, --file or --preset, and only one of them.");
        }
        String text = preset != null
                ? preset.query()
                : file != null
                        ? InputFile.read(file, Integer.MAX_VALUE, context).replace("\uFEFF", "")
                        : query;
        Answer<SqlResult> answer = text == null
                ? new Answer<>(
                        SqlResult.schema(), context.engine().status(filters).coverage())
                : context.engine().sql(text, filters);
        SqlResult result = answer.value();
        int status = context.respond(
                answer,
                style -> result.timedOut()
                        ? ""
                        : switch (form) {
                            case TABLE ->
                                SqlView.table(result, text != null) + CoverageView.text(answer.coverage()) + "\n";
                            case CSV -> SqlView.csv(result);
                            case HTML -> HtmlPages.table(result, answer.coverage());
                        });
        if (result.timedOut()) {
            context.printer().notice("precedent: timed out; allow more with --timeout, or narrow with a filter");
        } else if (form == Form.CSV) {
            context.printer().notice(CoverageView.text(answer.coverage()));
        }
        return status;
    }
}
