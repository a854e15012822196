package dev.precedent.core.sql;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.activity.Step;
import dev.precedent.core.activity.Steps;
import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.history.History;
import dev.precedent.core.history.Scope;
import dev.precedent.core.history.Session;
import dev.precedent.core.insight.Importance;
import dev.precedent.core.json.Json;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tally;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.Usage;
import dev.precedent.core.redact.Gate;
import dev.precedent.core.shell.SimpleCommand;
import dev.precedent.core.shell.Splitter;
import dev.precedent.core.usage.Ledger;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the tables that one query names. What a fork has copied is loaded once, under its original. */
final class Loader {
    private final History history;
    private final Scope scope;
    private final Excerpts excerpts;
    private final Gate gate;
    private final Steps steps;
    private final Map<Projection, PreparedStatement> inserts = new EnumMap<>(Projection.class);

    /** Tools' text is most of history, and masking it most of the time. */
    private final boolean needsInput;

    private final boolean needsOutput;

    /** The statements are closed with the connection. */
    Loader(Connection database, String query, History history, Scope scope, Excerpts excerpts)
            throws SQLException, IOException {
        this.history = history;
        this.scope = scope;
        this.excerpts = excerpts;
        gate = excerpts.gate();
        steps = new Steps(history, scope.rows());
        String words = query.toLowerCase(Locale.ROOT).replace("(*)", "");
        needsInput = words.contains("input") || words.contains("*") || words.contains("natural");
        needsOutput = words.contains("output") || words.contains("*") || words.contains("natural");
        for (Projection table : Projection.values()) {
            try (Statement statement = database.createStatement()) {
                statement.execute("CREATE TABLE %s (%s)".formatted(table.label(), String.join(", ", table.columns())));
            }
            if (table.isNamedIn(query)) {
                inserts.put(
                        table,
                        database.prepareStatement("INSERT INTO %s VALUES (%s)"
                                .formatted(
                                        table.label(),
                                        String.join(
                                                ",",
                                                Collections.nCopies(
                                                        table.columns().size(), "?")))));
            }
        }
    }

    void load(Session session) throws IOException, SQLException {
        if (inserts.containsKey(Projection.SESSIONS)) {
            SessionSummary summary = excerpts.summary(session);
            Tally tally = session.tally();
            insert(
                    Projection.SESSIONS,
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
                    tally.messages(),
                    tally.calls(),
                    tally.edits(),
                    tally.failures(),
                    Importance.of(Importance.score(tally)));
        }
        for (Usage usage : inserts.containsKey(Projection.USAGE)
                ? new Ledger(history).of(session, scope.filters())
                : List.<Usage>of()) {
            Tokens tokens = usage.tokens();
            insert(
                    Projection.USAGE,
                    usage.ref(),
                    session.key(),
                    session.agent(),
                    usage.time(),
                    gate.optionalLine(usage.model()),
                    tokens.input(),
                    tokens.output(),
                    tokens.cacheRead(),
                    tokens.cacheWrite(),
                    tokens.reasoning(),
                    usage.cost(),
                    usage.context() == 0 ? null : usage.context(),
                    usage.contextLimit() == 0 ? null : usage.contextLimit());
        }
        if (!Set.of(Projection.SESSIONS, Projection.USAGE).containsAll(inserts.keySet())) {
            for (Step step : steps.of(session)) {
                load(step, session);
            }
        }
    }

    private void load(Step step, Session session) throws SQLException {
        Entry entry = step.entry();
        Instant time = entry.setting().time();
        ToolUse tool = step.call().orElse(null);
        if (tool == null && entry.role() != Role.TOOL_RESULT && inserts.containsKey(Projection.MESSAGES)) {
            insert(
                    Projection.MESSAGES,
                    step.ref(),
                    session.key(),
                    session.agent(),
                    time,
                    entry.role(),
                    entry.subtype(),
                    gate.optionalLine(entry.setting().model()),
                    gate.optionalLine(entry.setting().branch()),
                    history.isAbandoned(entry),
                    gate.pass(entry.text()));
        }
        if (tool != null && inserts.containsKey(Projection.TOOL_CALLS)) {
            insert(
                    Projection.TOOL_CALLS,
                    step.ref(),
                    session.key(),
                    session.agent(),
                    time,
                    gate.line(tool.name()),
                    Stream.of(ToolKind.values()).filter(tool::is).findFirst().orElse(null),
                    tool.outcome(),
                    Json.array(step.files().stream()
                            .map(file -> Json.of(gate.line(file)))
                            .toList()),
                    needsInput ? gate.pass(entry.text()) : null,
                    needsOutput ? gate.pass(step.output()) : null);
        }
        for (String line : inserts.containsKey(Projection.COMMANDS) ? step.commandLines() : List.<String>of()) {
            String command = gate.pass(line);
            // Of a script's several commands, it is not known which failed.
            boolean known = step.commandLines().size() == 1 || entry.outcome() == Outcome.OK;
            insert(
                    Projection.COMMANDS,
                    step.ref(),
                    session.key(),
                    session.agent(),
                    time,
                    Splitter.split(command).stream()
                            .map(SimpleCommand::program)
                            .filter(program -> !program.equals("cd"))
                            .findFirst()
                            .orElse("cd"),
                    command,
                    known ? entry.outcome() : null,
                    known ? step.exitCode() : null);
        }
    }

    private void insert(Projection table, @Nullable Object... cells) throws SQLException {
        PreparedStatement insert = requireNonNull(inserts.get(table));
        for (int i = 0; i < cells.length; i++) {
            Object cell = cells[i];
            insert.setObject(
                    i + 1,
                    cell == null || cell instanceof Number || cell instanceof Boolean
                            ? cell
                            : cell instanceof Labelled constant ? constant.label() : cell.toString());
        }
        insert.executeUpdate();
    }
}
