package dev.precedent.indexer.team.cluster;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.core.index.TermCounts;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.TeamCoverage;
import dev.precedent.core.text.redact.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.index.Term;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch._types.ShardStatistics;
import org.opensearch.client.opensearch._types.query_dsl.Query;
import org.opensearch.client.opensearch.core.msearch.MultiSearchItem;
import org.opensearch.client.opensearch.core.msearch.MultiSearchResponseItem;
import org.opensearch.client.opensearch.core.msearch.RequestItem;
import org.opensearch.client.opensearch.core.search.Hit;

/** Searches the team's index, and notes what could not be searched or understood. Not thread-safe. */
public final class TeamSearcher {
    private static final int PAGE_SIZE = 2000;
    private static final int MAX_PUBLISHERS = 5000;

    /** The documents that a lookup found, and whether it may have more. */
    public record Found(List<TeamDocument> documents, boolean full, List<FieldValue> last) {}

    private final TeamIndex index;
    private final String preference;
    private final Set<String> malformed = new HashSet<>();
    private int shardCount = 1;
    private @Nullable String shardFailure;

    /** One preference always reaches the same replicas, whose scores may differ from the others'. */
    public TeamSearcher(TeamIndex index, String preference) {
        this.index = index;
        this.preference = "p" + HexFormat.of().toHexDigits(Hashes.of(preference));
    }

    public Found find(TeamLookup lookup) {
        return find(List.of(lookup)).getFirst();
    }

    /** In one request. */
    public List<Found> find(List<TeamLookup> lookups) {
        return find(lookups, List.of());
    }

    /** Reads at most about {@code max} matches, page by page. The fields must order them fully. */
    public List<TeamDocument> scan(Query query, int max, String... order) {
        TeamLookup page = TeamLookup.best(query, PAGE_SIZE).ascending(order);
        List<TeamDocument> all = new ArrayList<>();
        Found found = new Found(List.of(), true, List.of());
        for (long read = 0; found.full() && read < max; read += PAGE_SIZE) {
            found = find(List.of(page), found.last()).getFirst();
            all.addAll(found.documents());
        }
        return all;
    }

    /** Estimates the counts of all text fields from one shard, which holds a random sample of the entries. Call it after a search. */
    public TermCounts count(Set<String> terms) {
        String text = terms.stream().map(DocumentTerms::escaped).collect(joining(" "));
        Map<String, Object> sample =
                Map.of("terms", Schema.TEXTS.stream().collect(toMap(field -> field, field -> text)));
        JsonNode vectors = index.termVectors(sample, preference);
        TermCounts counts = new TermCounts(new HashMap<>(), new HashMap<>());
        for (String field : Schema.TEXTS) {
            JsonNode vector = vectors.path(Fields.ofLocal(field));
            counts.fields()
                    .put(
                            field,
                            new TermCounts.FieldCounts(
                                    estimate(vector.at("/field_statistics/doc_count")),
                                    estimate(vector.at("/field_statistics/sum_ttf"))));
            vector.path("terms")
                    .forEachEntry((term, found) ->
                            counts.terms().put(new Term(field, term), estimate(found.path("doc_freq"))));
        }
        return counts;
    }

    private long estimate(JsonNode inOneShard) {
        return shardCount * inOneShard.asLong();
    }

    /** The latest to publish come first. */
    public List<TeamCoverage.Publisher> publishers(Redactor redactor) {
        return find(TeamLookup.best(Where.is(TeamDocument.Type.PUBLISHER), MAX_PUBLISHERS)
                        .descending(Fields.UNTIL))
                .documents()
                .stream()
                .map(document -> new TeamCoverage.Publisher(
                        redactor.line(document.owner()),
                        redactor.line(document.machine()),
                        EpochMillis.toInstant(document.until())))
                .toList();
    }

    private List<Found> find(List<TeamLookup> lookups, List<FieldValue> after) {
        List<RequestItem> searches = lookups.stream()
                .map(lookup -> RequestItem.of(item ->
                        item.header(header -> header.preference(preference)).body(lookup.body(after))))
                .toList();
        List<MultiSearchItem<JsonNode>> responses = searches.isEmpty()
                ? List.of()
                : index.cluster()
                        .send(client -> client
                                .msearch(request -> request.index(index.alias()).searches(searches), JsonNode.class)
                                .responses()
                                .stream()
                                .map(this::result)
                                .toList());
        if (responses.size() != lookups.size()) {
            throw new ClusterException("the answer is not OpenSearch's");
        }
        return IntStream.range(0, lookups.size())
                .mapToObj(at -> found(responses.get(at), lookups.get(at)))
                .toList();
    }

    private MultiSearchItem<JsonNode> result(MultiSearchResponseItem<JsonNode> response) {
        if (response.isFailure()) {
            throw index.cluster()
                    .failure(response.failure().status(), response.failure().error());
        }
        return response.result();
    }

    private Found found(MultiSearchItem<JsonNode> response, TeamLookup lookup) {
        ShardStatistics shards = response.shards();
        shardCount = shards.total();
        if (shards.successful() < shards.total()) {
            shardFailure = "%d of %d shards failed".formatted(shards.total() - shards.successful(), shards.total());
        } else if (response.timedOut()) {
            shardFailure = "some shards ran out of time";
        }
        List<Hit<JsonNode>> hits = response.hits().hits();
        List<TeamDocument> documents = new ArrayList<>();
        for (Hit<JsonNode> hit : hits) {
            TeamDocument.parse(hit.source())
                    .ifPresentOrElse(documents::add, () -> malformed.add(String.valueOf(hit.id())));
        }
        return new Found(
                documents,
                hits.size() >= lookup.size(),
                hits.isEmpty() ? List.of() : hits.getLast().sort());
    }

    /** Why the results so far may lack some documents, if they may. */
    public Optional<String> shardFailure() {
        return Optional.ofNullable(shardFailure);
    }

    public int malformedCount() {
        return malformed.size();
    }
}
