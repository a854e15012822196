package dev.precedent.indexer.team.publish;

import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.request.QueryContext;
import dev.precedent.indexer.store.Withdrawals;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the sessions or the project to withdraw. */
public record WithdrawalRequest(
        List<String> sessions, @Nullable String project) {
    public WithdrawalRequest {
        if (sessions.isEmpty() == (project == null) || (project != null && project.isBlank())) {
            throw PrecedentException.usage("withdraw takes either sessions or --project with a project.");
        }
    }

    /** Looks in the store, and then among what the owner has published from elsewhere. */
    public Withdrawals resolve(QueryContext context, Marks marks) {
        Sessions own = context.history().sessions();
        Collection<Marks.Row> published = marks.sessions().values();
        return project == null
                ? Withdrawals.of(
                        sessions.stream()
                                .flatMap(name -> session(name, own, published))
                                .toList(),
                        List.of())
                : project(project, context, published);
    }

    private static Stream<SourceKey> session(String name, Sessions own, Collection<Marks.Row> published) {
        List<Marks.Row> named = published.stream()
                .filter(row -> name.equalsIgnoreCase(row.key().toString())
                        || name.equalsIgnoreCase(row.ownKey().toString())
                        || (name.equals(row.id()) && row.subagent().isEmpty()))
                .toList();
        if (named.isEmpty() || !own.namedExactly(name).isEmpty()) {
            if (own.named(name).isEmpty()) {
                throw own.unknown(name).map(message -> message + "\nOnly your own sessions can be withdrawn.");
            }
            return own.withSubagents(List.of(own.require(name))).stream().map(Session::key);
        }
        return published.stream()
                .filter(row -> named.stream()
                        .anyMatch(one -> one.equals(row)
                                || (one.subagent().isEmpty()
                                        && one.agent().equals(row.agent())
                                        && one.id().equals(row.id()))))
                .map(Marks.Row::ownKey);
    }

    /** The project is kept by its remote or root where it can be, so that its later sessions stay out however it is shared. */
    private static Withdrawals project(String given, QueryContext context, Collection<Marks.Row> published) {
        Sessions own = context.history().sessions();
        String value = given.matches("\\.\\.?(?:[/\\\\].*)?")
                ? context.scope().repositoryAround(given).checkouts().getFirst()
                : given;
        NamedProject named = NamedProject.of(value, own);
        List<SourceKey> elsewhere = published.stream()
                .filter(row -> !own.has(row.ownKey()) && named.names(row.repository()))
                .map(Marks.Row::ownKey)
                .toList();
        if (named.isAmbiguous() || (named.sessions().isEmpty() && elsewhere.isEmpty())) {
            throw new PrecedentException(
                    named.isAmbiguous() ? PrecedentException.Kind.AMBIGUOUS : PrecedentException.Kind.NOT_FOUND,
                    named.problem(own).orElseThrow());
        }
        String kept = named.projects().stream()
                .map(Project::repository)
                .filter(repository ->
                        NamedProject.of(repository, own).sessions().equals(named.sessions()))
                .findFirst()
                .orElse(value);
        return Withdrawals.of(
                Stream.concat(named.sessions().stream().map(Session::key), elsewhere.stream())
                        .toList(),
                List.of(kept));
    }
}
