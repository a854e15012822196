package dev.precedent.core.feature.sql;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Importance;
import dev.precedent.core.feature.usage.UsageDeduplicator;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.core.text.shell.CommandSplitter;
import dev.precedent.core.text.shell.SimpleCommand;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the tables that a query names. Entries that a fork copied are loaded once, under the original session. */
final class TableLoader {
    private static final Set<SqlTable> STEP_TABLES = Set.of(SqlTable.MESSAGES, SqlTable.TOOL_CALLS, SqlTable.COMMANDS);

    private final History history;
    private final Scope scope;
    private final ExcerptFactory excerpts;
    private final PriceTable prices;
    private final Redactor redactor;
    private final StepReader steps;
    private final Map<SqlTable, PreparedStatement> inserts = new EnumMap<>(SqlTable.class);

    /** Tool text is large and slow to redact, so it is loaded only if the query may use it. */
    private final boolean needsInput;

    private final boolean needsOutput;

    /** The statements are closed with the connection. */
    TableLoader(
            Connection database, String query, History history, Scope scope, ExcerptFactory excerpts, PriceTable prices)
            throws SQLException, IOException {
        this.history = history;
        this.scope = scope;
        this.excerpts = excerpts;
        this.prices = prices;
        redactor = excerpts.redactor();
        steps = new StepReader(history, scope.rows());
        String words = query.toLowerCase(Locale.ROOT).replace("(*)", "");
        // SELECT * and NATURAL JOIN use columns without naming them.
        boolean anyColumn = words.contains("*") || words.contains("natural");
        needsInput = anyColumn || words.contains("input");
        needsOutput = anyColumn || words.contains("output");
        for (SqlTable table : SqlTable.values()) {
            try (Statement statement = database.createStatement()) {
                statement.execute("CREATE TABLE %s (%s)".formatted(table.label(), String.join(", ", table.columns())));
            }
            if (table.isNamedIn(query)) {
                String parameters =
                        String.join(",", Collections.nCopies(table.columns().size(), "?"));
                inserts.put(
                        table,
                        database.prepareStatement("INSERT INTO %s VALUES (%s)".formatted(table.label(), parameters)));
            }
        }
    }

    void load(Session session) throws IOException, SQLException {
        if (inserts.containsKey(SqlTable.SESSIONS)) {
            insertSession(session);
        }
        if (inserts.containsKey(SqlTable.USAGE)) {
            for (Usage usage : new UsageDeduplicator(history).of(session, scope.filters())) {
                insertUsage(usage, session);
            }
        }
        if (!Collections.disjoint(inserts.keySet(), STEP_TABLES)) {
            for (Step step : steps.read(session)) {
                load(step, session);
            }
        }
    }

    private void load(Step step, Session session) throws SQLException {
        ToolUse tool = step.call().orElse(null);
        if (tool == null && step.role() != Role.TOOL_RESULT && inserts.containsKey(SqlTable.MESSAGES)) {
            insertMessage(step, session);
        }
        if (tool != null && inserts.containsKey(SqlTable.TOOL_CALLS)) {
            insertCall(step, tool, session);
        }
        if (inserts.containsKey(SqlTable.COMMANDS)) {
            for (String line : step.commandLines()) {
                insertCommand(step, line, session);
            }
        }
    }

    private void insertSession(Session session) throws SQLException {
        SessionSummary summary = excerpts.summary(session);
        Counts counts = session.counts();
        insert(
                SqlTable.SESSIONS,
                summary.key(),
                summary.id(),
                summary.agent(),
                summary.kind(),
                summary.project(),
                summary.title(),
                summary.model(),
                summary.started(),
                summary.ended(),
                summary.parent(),
                summary.file(),
                summary.onDisk(),
                counts.messages(),
                counts.calls(),
                counts.edits(),
                counts.failures(),
                Importance.of(counts));
    }

    private void insertUsage(Usage usage, Session session) throws SQLException {
        Tokens tokens = usage.tokens();
        insert(
                SqlTable.USAGE,
                usage.ref(),
                session.key(),
                session.agent(),
                usage.time(),
                redactor.optionalLine(usage.model()),
                tokens.input(),
                tokens.output(),
                tokens.cacheRead(),
                tokens.cacheWrite(),
                tokens.reasoning(),
                usage.cost(),
                usage.context() == 0 ? null : usage.context(),
                usage.contextLimit() == 0 ? null : usage.contextLimit(),
                prices.estimate(usage));
    }

    private void insertMessage(Step step, Session session) throws SQLException {
        Entry entry = step.entry();
        insert(
                SqlTable.MESSAGES,
                step.ref(),
                session.key(),
                session.agent(),
                entry.metadata().time(),
                entry.role(),
                entry.subtype(),
                redactor.optionalLine(entry.metadata().model()),
                redactor.optionalLine(entry.metadata().branch()),
                history.isAbandoned(entry),
                redactor.redact(entry.text()));
    }

    private void insertCall(Step step, ToolUse tool, Session session) throws SQLException {
        Entry entry = step.entry();
        insert(
                SqlTable.TOOL_CALLS,
                step.ref(),
                session.key(),
                session.agent(),
                entry.metadata().time(),
                redactor.line(tool.name()),
                Stream.of(ToolKind.values()).filter(tool::is).findFirst().orElse(null),
                tool.outcome(),
                Json.array(step.files().stream()
                        .map(file -> Json.of(redactor.line(file)))
                        .toList()),
                needsInput ? redactor.redact(entry.text()) : null,
                needsOutput ? redactor.redact(step.output()) : null);
    }

    private void insertCommand(Step step, String line, Session session) throws SQLException {
        Entry entry = step.entry();
        String command = redactor.redact(line);
        // If a script ran several commands, it is not known which one failed.
        boolean known = step.commandLines().size() == 1 || entry.outcome() == Outcome.OK;
        insert(
                SqlTable.COMMANDS,
                step.ref(),
                session.key(),
                session.agent(),
                entry.metadata().time(),
                CommandSplitter.split(command).stream()
                        .map(SimpleCommand::program)
                        .filter(program -> !program.equals("cd"))
                        .findFirst()
                        .orElse("cd"),
                command,
                known ? entry.outcome() : null,
                known ? step.exitCode() : null);
    }

    private void insert(SqlTable table, @Nullable Object... cells) throws SQLException {
        PreparedStatement insert = requireNonNull(inserts.get(table));
        for (int i = 0; i < cells.length; i++) {
            insert.setObject(i + 1, sqlValue(cells[i]));
        }
        insert.executeUpdate();
    }

    private static @Nullable Object sqlValue(@Nullable Object cell) {
        if (cell == null || cell instanceof Number || cell instanceof Boolean) {
            return cell;
        }
        return cell instanceof Labelled constant ? constant.label() : cell.toString();
    }
}
