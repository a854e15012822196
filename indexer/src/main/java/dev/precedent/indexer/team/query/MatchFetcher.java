package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.search.PortableQuery;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.PublishedEntry;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamLookup;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.cluster.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Fetches the candidates of a search or a trail, with about the quotas that the store's own candidates have. */
record MatchFetcher(
        TeamSearcher searcher, FilterTranslator filters, Fetched fetched, PortableQuery query, boolean withInjected) {
    private static final int MESSAGES = 600;
    private static final int COMMANDS_AND_FAILURES = 250;
    private static final int OTHER_TOOL_TEXT = 200;
    private static final int TITLES = 20;
    private static final int BY_TIME = 100;
    private static final int NEAR_SPELLINGS = 100;
    private static final int MESSAGES_WITH_NEIGHBOURS = 20;
    private static final int NEIGHBOURS = 150;

    /** Makes up for the copies, which count as one hit. */
    private static final int SPARE = 2;

    void search() {
        for (PortableQuery.ForField variant : query.variants()) {
            List<TeamSearcher.Found> found = candidates(
                    query.order() == SearchRequest.Order.RELEVANCE
                            ? byRelevance(variant)
                            : List.of(byTime(variant, query.order(), quota(BY_TIME))));
            if (found.stream().anyMatch(some -> !some.documents().isEmpty())) {
                fetchForRanking(
                        query.order() == SearchRequest.Order.RELEVANCE
                                ? neighbours(found.getFirst().documents())
                                : List.of());
                return;
            }
        }
        fetchForRanking(List.of());
    }

    /** A trail also shows the first and the latest mention. */
    void trail() {
        for (PortableQuery.ForField variant : query.variants()) {
            if (candidates(byRelevance(variant)).stream()
                    .anyMatch(some -> !some.documents().isEmpty())) {
                Query messages = filters.entries(in(variant, Schema.CONVERSATION));
                fetchForRanking(List.of(
                        oldest(messages, BY_TIME),
                        TeamLookup.best(messages, BY_TIME).descending(Fields.CLOCK)));
                return;
            }
        }
        fetchForRanking(List.of());
    }

    private List<TeamSearcher.Found> candidates(List<TeamLookup> lookups) {
        List<TeamSearcher.Found> found = searcher.find(lookups);
        found.forEach(some -> fetched.add(some.documents()));
        if (found.stream().anyMatch(TeamSearcher.Found::full)) {
            fetched.noteMissingMatches();
            if (query.wanted() > TeamLookup.MAX_SIZE / SPARE) {
                fetched.gaps()
                        .add("only %d matches were fetched; a filter reaches the others"
                                .formatted(TeamLookup.MAX_SIZE));
            }
        }
        return found;
    }

    private int quota(int usual) {
        return Math.clamp((long) SPARE * query.wanted(), usual, TeamLookup.MAX_SIZE);
    }

    /** The messages come first. */
    private List<TeamLookup> byRelevance(PortableQuery.ForField variant) {
        Query toolText = in(variant, Schema.TOOL_TEXT);
        Query flagged = Where.among(Fields.ofLocal(Schema.FLAG), List.of(Schema.COMMAND, Schema.FAILURE));
        return List.of(
                TeamLookup.best(
                        filters.entries(
                                withInjected
                                        ? Where.any(List.of(
                                                in(variant, Schema.CONVERSATION), in(variant, Schema.BOILERPLATE)))
                                        : in(variant, Schema.CONVERSATION)),
                        quota(MESSAGES)),
                TeamLookup.best(
                        filters.entries(Where.filtered(toolText, List.of(flagged))), quota(COMMANDS_AND_FAILURES)),
                TeamLookup.best(
                        filters.entries(Where.filtered(toolText, List.of(Where.not(flagged)))),
                        quota(OTHER_TOOL_TEXT)));
    }

    private TeamLookup byTime(PortableQuery.ForField variant, SearchRequest.Order order, int size) {
        Query matches = filters.entries(inAnyText(variant));
        return order == SearchRequest.Order.OLDEST
                ? oldest(matches, size)
                : TeamLookup.best(matches, size).descending(Fields.CLOCK);
    }

    private static TeamLookup oldest(Query matches, int size) {
        return TeamLookup.best(matches, size).ascending(Fields.CLOCK);
    }

    private List<TeamLookup> neighbours(List<TeamDocument> messages) {
        List<Query> places = messages.stream()
                .limit(MESSAGES_WITH_NEIGHBOURS)
                .map(document -> {
                    PublishedEntry message = requireNonNull(document.entry());
                    return Where.all(List.of(
                            ExchangeFetcher.inSourceOf(document),
                            Where.between(Fields.MESSAGE, message.message(), message.message() + 1)));
                })
                .toList();
        return query.nearby().stream()
                .map(flag -> TeamLookup.best(
                        filters.entries(Where.filtered(
                                Where.any(places), List.of(FilterTranslator.keyword(Schema.FLAG, flag)))),
                        NEIGHBOURS))
                .toList();
    }

    /** Adds the team's word counts, the first prompts of sessions whose titles match, and an entry for each word, so that none is said to occur nowhere. */
    private void fetchForRanking(List<TeamLookup> others) {
        Set<String> terms = query.terms();
        if (!terms.isEmpty() && searcher.shardFailure().isEmpty()) {
            fetched.setCounts(searcher.count(terms));
        }
        List<TeamLookup> lookups = new ArrayList<>();
        query.words().forEach(word -> lookups.add(TeamLookup.best(inAnyText(word.query()), 1)));
        lookups.add(TeamLookup.best(
                filters.entries(Where.any(query.words().stream()
                        .map(word -> in(word.query(), Fields.TITLE_NAME))
                        .toList())),
                TITLES));
        lookups.addAll(others);
        List<TeamSearcher.Found> found = searcher.find(lookups);
        found.forEach(some -> fetched.add(some.documents()));
        List<TeamLookup> spellings = IntStream.range(0, query.words().size())
                .filter(at -> found.get(at).documents().isEmpty())
                .mapToObj(query.words()::get)
                .flatMap(word -> word.plain().stream())
                .map(this::nearSpellings)
                .toList();
        for (TeamSearcher.Found some : searcher.find(spellings)) {
            fetched.add(some.documents());
            if (some.full()) {
                fetched.noteMissingMatches();
            }
        }
    }

    /** The entries that hold what a misspelt or unfinished word may mean, those with the other words first. */
    private TeamLookup nearSpellings(String word) {
        Query near = Where.any(Stream.of(Schema.CONVERSATION, Schema.TOOL_TEXT)
                .map(Fields::ofLocal)
                .flatMap(field ->
                        Stream.of(QueryTranslator.near(field, word, "AUTO:4,6"), Where.startsWith(field, word)))
                .toList());
        return TeamLookup.best(
                filters.entries(Where.filtered(
                        Where.any(List.of(near, inAnyText(query.variants().getLast()))), List.of(near))),
                NEAR_SPELLINGS);
    }

    private Query inAnyText(PortableQuery.ForField variant) {
        return Where.any(Schema.TEXTS.stream()
                .filter(field -> withInjected || !field.equals(Schema.BOILERPLATE))
                .map(field -> in(variant, field))
                .toList());
    }

    private static Query in(PortableQuery.ForField variant, String field) {
        return QueryTranslator.of(variant.apply(field));
    }
}
