package dev.precedent.indexer.team.query;

import static java.util.Comparator.comparingInt;

import dev.precedent.core.index.LocalRepository;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.ProjectFilter;
import dev.precedent.core.index.Projects;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamLookup;
import dev.precedent.indexer.team.cluster.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Translates filters into the cluster's queries. These may select more, since the filters are applied again to what is fetched. */
final class FilterTranslator {
    /** For each filter, a query for each of its values. */
    private final List<List<Query>> ofSessions = new ArrayList<>();

    private final List<List<Query>> ofEntries = new ArrayList<>();
    private final List<Query> examples = new ArrayList<>();
    private final Filters filters;
    private final ProjectFilter projects;
    private final Function<String, LocalRepository> repositoryAround;

    /** {@code named} gives the keys of the team's sessions that a name may mean. */
    FilterTranslator(
            Filters filters,
            Projects own,
            Function<String, LocalRepository> repositoryAround,
            Function<String, List<SourceKey>> named) {
        this.filters = filters;
        projects = new ProjectFilter(own);
        this.repositoryAround = repositoryAround;
        checked(ofSessions, filters.projects(), this::project);
        checked(ofSessions, filters.agents(), agent -> Where.is(Fields.AGENT, agent));
        add(ofSessions, filters.kinds(), kind -> Where.is(Fields.KIND, kind.label()));
        add(ofSessions, filters.sessions(), name -> Where.among(Fields.SESSION, named.apply(name)));
        add(ofSessions, filters.lineages(), name -> Where.among(Fields.LINEAGE, named.apply(name)));
        filters.excludedSessions().forEach(name -> ofSessions.add(List.of(Where.not(Where.is(Fields.SESSION, name)))));
        add(ofEntries, filters.roles(), role -> keyword(Schema.ROLE, role.label()));
        add(
                ofEntries,
                Optional.ofNullable(filters.outcome()).stream().toList(),
                outcome -> keyword(Schema.STATUS, outcome.label()));
        checked(ofEntries, filters.tools(), tool -> keyword(Schema.TOOL, tool));
        checked(ofEntries, filters.branches(), branch -> keyword(Schema.BRANCH, branch));
        checked(ofEntries, filters.edited(), this::edited);
        examples.addAll(filters.models().stream().map(FilterTranslator::model).toList());
        add(
                ofEntries,
                filters.models(),
                part -> Where.any(List.of(model(part), keyword(Schema.FLAG, Schema.NO_MODEL))));
        add(
                ofEntries,
                Optional.ofNullable(filters.since()).stream().toList(),
                since -> during(since.toEpochMilli(), Long.MAX_VALUE));
        add(
                ofEntries,
                Optional.ofNullable(filters.until()).stream().toList(),
                until -> during(Long.MIN_VALUE, until.toEpochMilli() - 1));
    }

    private static <T> void add(List<List<Query>> filters, List<T> values, Function<T, Query> query) {
        if (!values.isEmpty()) {
            filters.add(values.stream().map(query).toList());
        }
    }

    /** For a filter whose values are refused if nothing has them. */
    private void checked(List<List<Query>> filters, List<String> values, Function<String, Query> query) {
        add(filters, values, query);
        examples.addAll(values.isEmpty() ? List.of() : filters.getLast());
    }

    private Query project(String part) {
        if (part.startsWith(Filters.EXACTLY)) {
            // A project without a remote is shown with its owner's name before its folder.
            String shown = part.substring(Filters.EXACTLY.length());
            return Where.among(Fields.REPOSITORY, List.of(shown, shown.substring(shown.indexOf(':') + 1)));
        }
        Set<String> remotes = part.equals(".") || RecordedPaths.isAbsolute(part)
                ? projects.remotesOf(repositoryAround.apply(part))
                : Set.of();
        if (part.equals(".") || !remotes.isEmpty()) {
            return Where.among(Fields.REPOSITORY, remotes);
        }
        String remote = Project.comparableRemote(part);
        return Where.any(List.of(
                Where.contains(Fields.FOLDER, RecordedPaths.comparable(part)),
                Where.is(Fields.REPOSITORY, remote),
                Where.endsWith(Fields.REPOSITORY, "/" + remote)));
    }

    /** Looks for the longest literal part. Checkouts lie at different paths, so of an absolute path only the last name counts, and not if it is a checkout's own. */
    private Query edited(String typed) {
        String path = RecordedPaths.comparable(typed).replaceFirst("^\\./", "");
        String pattern = path.replaceAll("\\{[^}]*}|\\*\\*/", "*").replaceFirst("[/*]+$", "");
        if (RecordedPaths.isAbsolute(typed) || path.startsWith("..") || path.equals(".")) {
            LocalRepository local = repositoryAround.apply(typed);
            boolean isCheckout = local.inRepository() && local.checkouts().contains(local.path());
            pattern = isCheckout ? "" : RecordedPaths.lastName(pattern).replaceFirst("^\\.+$", "");
        }
        return Where.contains(
                Fields.ofLocal(Schema.EDITED),
                Stream.of(pattern.split("[*?]", -1))
                        .max(comparingInt(String::length))
                        .orElse(""));
    }

    private static Query model(String part) {
        String field = Fields.ofLocal(Schema.MODEL);
        return part.startsWith(Filters.EXACTLY)
                ? Where.isIgnoringCase(field, part.substring(Filters.EXACTLY.length()))
                : Where.contains(field, part);
    }

    private static Query during(long first, long last) {
        return Where.any(List.of(Where.between(Fields.CLOCK, first, last), keyword(Schema.FLAG, Schema.NO_TIME)));
    }

    static Query keyword(String field, String value) {
        return Where.is(Fields.ofLocal(field), value);
    }

    boolean narrowsEntries() {
        return !ofEntries.isEmpty();
    }

    Query entries(Query scored) {
        return filtered(scored, TeamDocument.Type.ENTRY, Stream.concat(ofSessions.stream(), ofEntries.stream()));
    }

    /** Finds a selected entry of each session that has one. Where the cluster's filter is inexact, its first match need not be such an entry. */
    List<TeamLookup> entriesOfEachSession(int size) {
        TeamLookup any = TeamLookup.best(entries(Where.everything()), size);
        if (!filters.edited().isEmpty()) {
            return List.of(any);
        }
        return filters.models().isEmpty()
                ? List.of(any.onePer(Fields.SESSION))
                : List.of(
                        any.onePer(Fields.SESSION),
                        TeamLookup.best(entries(Where.not(keyword(Schema.FLAG, Schema.NO_MODEL))), size)
                                .onePer(Fields.SESSION));
    }

    Query sessions(Query scored) {
        return filtered(scored, TeamDocument.Type.SESSION, ofSessions.stream());
    }

    private static Query filtered(Query scored, TeamDocument.Type type, Stream<List<Query>> filters) {
        return Where.filtered(
                scored,
                Stream.concat(Stream.of(Where.is(type)), filters.map(Where::any))
                        .toList());
    }

    /** Finds entries that show each value to exist, whether or not the query has a match with it. */
    List<Query> examples() {
        return examples.stream()
                .map(value -> Where.all(List.of(Where.is(TeamDocument.Type.ENTRY), value)))
                .toList();
    }
}
