package dev.precedent.core.index;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Spelling;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.search.Query;

/** Builds queries for the entry filters. A value that matches nothing adds an error to {@code unknown}. */
record EntryFilters(History history, EditedFilter edited, List<Supplier<PrecedentException>> unknown) {
    void addTo(Map<String, Query> clauses, Filters filters) throws IOException {
        if (!filters.roles().isEmpty()) {
            clauses.put(
                    "--role",
                    Queries.anyOf(
                            Schema.ROLE,
                            filters.roles().stream().map(Role::label).toList()));
        }
        if (!filters.tools().isEmpty()) {
            List<String> names = filters.tools().stream()
                    .filter(tool -> Arrays.stream(ToolKind.values())
                            .noneMatch(kind -> kind.label().equals(tool)))
                    .toList();
            // This only reports unknown names. A kind is valid even if no entry has it.
            matching("tool", Schema.TOOL, names, wanted -> wanted::equals);
            clauses.put("--tool", Queries.anyOf(Schema.TOOL, filters.tools()));
        }
        if (!filters.models().isEmpty()) {
            clauses.put("--model", models(filters.models()));
        }
        if (!filters.branches().isEmpty()) {
            clauses.put(
                    "--branch",
                    Queries.anyOf(
                            Schema.BRANCH,
                            matching("branch", Schema.BRANCH, filters.branches(), wanted -> wanted::equals)));
        }
        if (!filters.edited().isEmpty()) {
            clauses.put(
                    "--edited",
                    Queries.anyOf(
                            Schema.EDITED, matching("edited file", Schema.EDITED, filters.edited(), edited::matching)));
        }
        if (filters.outcome() != null) {
            clauses.put(
                    filters.outcome() == Outcome.OK ? "--ok" : "--failed",
                    Queries.term(Schema.STATUS, filters.outcome().label()));
        }
        Instant since = filters.since();
        if (since != null) {
            clauses.put(
                    "--since", timeRange(since.toEpochMilli(), Long.MAX_VALUE, session -> session.endedSince(since)));
        }
        Instant until = filters.until();
        if (until != null) {
            clauses.put(
                    "--until",
                    timeRange(Long.MIN_VALUE, until.toEpochMilli() - 1, session -> session.startedBefore(until)));
        }
    }

    /** A first prompt precedes any model name, so it counts under its session's first model. */
    private Query models(List<String> parts) throws IOException {
        Set<String> models = matching("model", Schema.MODEL, parts, part -> model -> Filters.selectsModel(part, model));
        Query unnamed = flagged(
                Schema.NO_MODEL,
                session -> !session.models().isEmpty()
                        && models.contains(session.models().getFirst()));
        return Queries.any(List.of(Queries.anyOf(Schema.MODEL, models), unnamed));
    }

    /** An entry with no time, such as a side file's, matches if its session overlaps the range. */
    private Query timeRange(long first, long last, Predicate<Session> overlaps) {
        Query timed = Queries.without(
                NumericDocValuesField.newSlowRangeQuery(Schema.CLOCK, first, last),
                Queries.term(Schema.FLAG, Schema.NO_TIME));
        return Queries.any(List.of(timed, flagged(Schema.NO_TIME, overlaps)));
    }

    private Query flagged(String flag, Predicate<Session> test) {
        return Queries.filtered(Queries.term(Schema.FLAG, flag), List.of(Queries.inSessions(history.sessions(), test)));
    }

    /** The field's terms that match any wanted value. A value that matches none is added to {@code unknown}. */
    private Set<String> matching(
            String subject, String field, List<String> wanted, Function<String, Predicate<String>> test)
            throws IOException {
        SortedSet<String> values = history.entries().valuesOf(field);
        Set<String> found = new HashSet<>();
        for (String one : wanted) {
            List<String> matched = values.stream().filter(test.apply(one)).toList();
            if (matched.isEmpty()) {
                unknown.add(() -> unknown(subject, one, values));
            }
            found.addAll(matched);
        }
        return found;
    }

    static PrecedentException unknown(String subject, String value, Collection<String> names) {
        List<String> nearest = Spelling.nearest(value, names, 3);
        return PrecedentException.notFound("No %s in the store matches '%s'.%s%s"
                .formatted(
                        subject,
                        value,
                        subject.equals("edited file") ? " Writes made by shell commands are not tracked." : "",
                        nearest.isEmpty()
                                ? " Leave the filter out."
                                : " The nearest are: " + String.join(", ", nearest)));
    }
}
