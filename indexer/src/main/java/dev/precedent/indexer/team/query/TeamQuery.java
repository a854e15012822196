package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.browse.OutlineRequest;
import dev.precedent.core.feature.browse.StepsRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.ReadTarget;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.PortableQuery;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.TrailRequest;
import dev.precedent.core.feature.search.TrailResult;
import dev.precedent.core.feature.search.TypedSearch;
import dev.precedent.core.feature.sessions.SessionsRequest;
import dev.precedent.core.index.LocalRepository;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.TeamCoverage;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.TeamCredentials;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.team.cluster.Cluster;
import dev.precedent.indexer.team.cluster.ClusterException;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamIndex;
import dev.precedent.indexer.team.cluster.TeamLookup;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.cluster.Where;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs one query on the store and the team's cluster. If the cluster fails, the store answers alone and the coverage says so.
 *
 * @param repositoryAround looks up a path that the user gave
 */
public record TeamQuery<R>(
        QueryRequest<R> request,
        TeamSettings settings,
        ReadView own,
        Tombstones forgotten,
        Function<String, LocalRepository> repositoryAround,
        Redactor redactor,
        Runner<R> runner) {
    /** The owner of the store's sessions if {@code team.name} is not set. */
    private static final String UNNAMED = "me";

    /** A filter of edited files is inexact in the cluster, so one example may not do. */
    private static final int EXAMPLES = 5;

    private static final int MAX_EXCHANGES = 500;

    /** Runs the request on a view, and amends the coverage. */
    public interface Runner<R> {
        Answer<R> run(ReadView view, UnaryOperator<Coverage> amend) throws IOException;
    }

    public Answer<R> run(TeamCredentials credentials, Duration time, Deadline stop) throws IOException {
        try (Cluster cluster = Cluster.forQuery(settings, credentials, time, stop)) {
            TeamIndex index = new TeamIndex(cluster, settings.index());
            if (!index.exists()) {
                throw new ClusterException("it has no index %s; nobody has published yet, or team.index is wrong"
                        .formatted(index.alias()));
            }
            return withTeam(new TeamSearcher(index, self()));
        } catch (ClusterException e) {
            return alone(coverage -> coverage.withTeam(null).with(gap(requireNonNull(e.getMessage()))));
        }
    }

    private Answer<R> alone(UnaryOperator<Coverage> amend) throws IOException {
        try (CombinedIndex index = new CombinedIndex(own)) {
            return runner.run(index.view(self(), List.of(), new Fetched()), amend);
        }
    }

    /** Runs it twice if hits are from the team, since only the first run shows whose exchanges are needed. */
    private Answer<R> withTeam(TeamSearcher searcher) throws IOException {
        List<TeamCoverage.Publisher> publishers = searcher.publishers(redactor);
        Fetched fetched = fetch(searcher);
        FetchedSessions sessions = new FetchedSessions(fetched, own.catalog().sessions(), forgotten, self());
        UnaryOperator<Coverage> amend = coverage -> amended(coverage, publishers, searcher, fetched);
        try (CombinedIndex index = new CombinedIndex(own)) {
            Map<Ref, List<TeamDocument>> byRef = new HashMap<>();
            for (TeamDocument document : fetched.entries()) {
                Entry entry = sessions.entry(document).orElse(null);
                if (entry != null) {
                    index.add(entry);
                    byRef.computeIfAbsent(entry.location().ref(), ref -> new ArrayList<>())
                            .add(document);
                }
            }
            Answer<R> answer = runner.run(index.view(self(), sessions.sessions(), fetched), amend);
            List<TeamDocument> hits = hitsOf(answer.value())
                    .flatMap(hit -> byRef.getOrDefault(hit.excerpt().ref().withoutOffset(), List.of()).stream())
                    .distinct()
                    .toList();
            List<TeamDocument> context = fetched.add(new ExchangeFetcher(searcher).around(hits));
            for (Entry entry : context.stream()
                    .flatMap(document -> sessions.entry(document).stream())
                    .toList()) {
                index.addAsContext(entry);
            }
            return hits.isEmpty() ? answer : runner.run(index.view(self(), sessions.sessions(), fetched), amend);
        }
    }

    private Fetched fetch(TeamSearcher searcher) throws IOException {
        Fetched fetched = new Fetched();
        SessionFetcher sessions = new SessionFetcher(searcher, own.catalog().sessions(), fetched);
        FilterTranslator filters = new FilterTranslator(
                request.filters(), own.catalog().sessions().projects(), repositoryAround, sessions::withRelatives);
        searcher.find(filters.examples().stream()
                        .map(example -> TeamLookup.best(example, EXAMPLES))
                        .toList())
                .forEach(found -> fetched.add(found.documents()));
        boolean withInjected = request.filters().roles().contains(Role.SYSTEM);
        switch (request instanceof TypedSearch<R> typed ? typed.asTyped() : request) {
            case SearchRequest search ->
                new MatchFetcher(searcher, filters, fetched, PortableQuery.ofSearch(search), withInjected).search();
            case TrailRequest trail
            when !trail.filters().edited().isEmpty() -> {
                TeamSearcher.Found edits =
                        searcher.find(TeamLookup.best(filters.entries(Where.everything()), MAX_EXCHANGES)
                                .descending(Fields.CLOCK));
                fetched.add(edits.documents());
                fetched.add(new ExchangeFetcher(searcher).around(ExchangeFetcher.oneOfEach(edits.documents())));
                if (edits.full()) {
                    fetched.gaps()
                            .add("only its latest %d edits were followed; --until reaches the others"
                                    .formatted(MAX_EXCHANGES));
                }
            }
            case TrailRequest trail ->
                new MatchFetcher(searcher, filters, fetched, PortableQuery.ofTrail(trail.search()), withInjected)
                        .trail();
            case SessionsRequest list
            when list.session() == null ->
                sessions.list(filters, list.title(), Integer.valueOf(0).equals(list.givenLimit()));
            case SessionsRequest one -> sessions.whole(requireNonNull(one.session()));
            case ReadRequest read ->
                read.targets().stream().map(ReadTarget::sessionName).distinct().forEach(sessions::whole);
            case StepsRequest steps -> sessions.whole(ReadTarget.sessionName(steps.ref()));
            case OutlineRequest outline -> sessions.whole(ReadTarget.sessionName(outline.ref()));
            default -> throw new IllegalArgumentException(request.getClass() + " cannot include the team");
        }
        sessions.fetchMissing();
        return fetched;
    }

    private static Stream<Hit> hitsOf(Object result) {
        if (result instanceof SearchResult search) {
            return search.hits().stream();
        }
        return result instanceof TrailResult trail ? trail.steps().stream() : Stream.empty();
    }

    private Coverage amended(
            Coverage coverage, List<TeamCoverage.Publisher> publishers, TeamSearcher searcher, Fetched fetched) {
        List<String> causes = new ArrayList<>(fetched.gaps());
        if (searcher.malformedCount() > 0) {
            causes.add("malformed documents were left out: " + searcher.malformedCount());
        }
        searcher.shardFailure().ifPresent(causes::add);
        Coverage amended = coverage.withTeam(TeamCoverage.of(publishers));
        for (String cause : causes) {
            amended = amended.with(gap(cause));
        }
        return amended;
    }

    private Gap gap(String cause) {
        return Gap.ofTeam(settings.address(), cause);
    }

    private String self() {
        return requireNonNullElse(settings.name(), UNNAMED);
    }
}
