package dev.precedent.cli.ui;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.TrailResult;
import dev.precedent.core.request.Result;
import java.util.List;
import java.util.stream.Stream;

/** The JSON of a search or a trail, with hits that have their sessions and the places of their matches. */
record MarkedHits(
        @JsonUnwrapped @JsonIgnoreProperties({"hits", "steps"})
        Result result,

        List<Item> items) {
    /** The parts are the hit and the other entries of its exchange that are worth showing, in order. */
    record Item(Excerpt excerpt, List<Part> parts, int copyCount) {}

    record Part(Hit.Relation relation, Excerpt excerpt) {}

    static MarkedHits of(SearchResult result) {
        return new MarkedHits(
                result, result.hits().stream().map(MarkedHits::item).toList());
    }

    static MarkedHits of(TrailResult result) {
        return new MarkedHits(
                result, result.steps().stream().map(MarkedHits::item).toList());
    }

    /** The hit keeps its short passage, where its context has a longer one for agents to answer from. */
    private static Item item(Hit hit) {
        Part own = new Part(Hit.Relation.HIT, hit.excerpt());
        List<Part> parts = hit.context().isEmpty()
                ? Stream.concat(
                                Stream.of(own),
                                Stream.ofNullable(hit.finalReply()).map(reply -> new Part(Hit.Relation.REPLY, reply)))
                        .toList()
                : hit.context().stream()
                        .map(part ->
                                part.relation() == Hit.Relation.HIT ? own : new Part(part.relation(), part.excerpt()))
                        .toList();
        return new Item(hit.excerpt(), parts, hit.copyCount());
    }
}
