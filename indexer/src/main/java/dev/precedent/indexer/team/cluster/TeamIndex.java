package dev.precedent.indexer.team.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.precedent.core.model.SourceKey;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.opensearch.client.json.JsonpDeserializer;
import org.opensearch.client.opensearch._types.ErrorResponse;
import org.opensearch.client.opensearch._types.Refresh;
import org.opensearch.client.opensearch._types.query_dsl.Query;
import org.opensearch.client.opensearch.core.DeleteByQueryResponse;
import org.opensearch.client.opensearch.core.bulk.BulkOperation;
import org.opensearch.client.opensearch.core.bulk.BulkResponseItem;
import org.opensearch.client.transport.Endpoint;
import org.opensearch.client.transport.endpoints.SimpleEndpoint;

/** The index behind the alias {@code team.index}. Its name and its mapping carry the version of its format. */
public record TeamIndex(Cluster cluster, String alias) {
    private static final int VERSION = 1;

    private static final String VERSION_FIELD = "precedent_format";

    /** False if nobody has published yet. Throws if the alias leads to anything but an index of this version. */
    public boolean exists() {
        List<String> versions = cluster.send(client -> client
                .indices()
                .getMapping(
                        request -> request.index(alias).ignoreUnavailable(true).allowNoIndices(true))
                .result()
                .values()
                .stream()
                .map(index -> String.valueOf(index.mappings().meta().get(VERSION_FIELD)))
                .toList());
        for (String version : versions) {
            if (!version.equals(Integer.toString(VERSION))) {
                throw new ClusterException(
                        version.matches("\\d{1,9}")
                                ? "the index %s has format %s; upgrade Precedent".formatted(alias, version)
                                : "the index %s is not Precedent's; set team.index to another name".formatted(alias));
            }
        }
        return !versions.isEmpty();
    }

    /** Leaves the numbers of shards and replicas to the cluster's defaults and templates. */
    public void createIfMissing() throws IOException {
        if (exists()) {
            return;
        }
        ObjectNode definition;
        try (InputStream in = TeamIndex.class.getResourceAsStream("index.json")) {
            definition = (ObjectNode) TeamDocument.MAPPER.readTree(in);
        }
        definition.withObject("/mappings/_meta").put(VERSION_FIELD, VERSION);
        definition.putObject("aliases").putObject(alias);
        try {
            send("PUT", "/" + alias + "-v" + VERSION, Map.of(), definition);
        } catch (ClusterException e) {
            // Another member may have been first.
            if (!exists()) {
                throw e;
            }
        }
    }

    /** The term vectors of a made-up document, with the statistics of one shard. One preference always reaches the same. */
    JsonNode termVectors(Map<String, Object> document, String preference) {
        return send(
                        "POST",
                        "/" + alias + "/_termvectors",
                        Map.of("routing", preference, "preference", preference),
                        Map.of("doc", document, "term_statistics", true, "positions", false, "offsets", false))
                .path("term_vectors");
    }

    /** For what the client's own types cannot express. */
    private JsonNode send(String method, String path, Map<String, String> parameters, Object body) {
        Endpoint<Object, JsonNode, ErrorResponse> endpoint = new SimpleEndpoint<>(
                request -> method,
                request -> path,
                request -> parameters,
                request -> Map.of(),
                true,
                JsonpDeserializer.of(JsonNode.class));
        return cluster.send(client -> client._transport().performRequest(body, endpoint, null));
    }

    /** Makes all that was accepted visible to searches. */
    public void refresh() {
        if (cluster.send(client -> client.indices()
                        .refresh(request -> request.index(alias))
                        .shards()
                        .failed())
                > 0) {
            throw new ClusterException("some shards failed");
        }
    }

    /** Counts the matches in each session, or throws. */
    public Map<SourceKey, Long> countBySession(Query query) {
        Map<SourceKey, Long> counts = new HashMap<>();
        for (Map<String, String> after = Map.of(); ; ) {
            Map<String, Object> page = new HashMap<>(Map.of(
                    "size",
                    TeamLookup.MAX_SIZE,
                    "sources",
                    List.of(Map.of("key", Map.of("terms", Map.of("field", Fields.SESSION))))));
            if (!after.isEmpty()) {
                page.put("after", after);
            }
            JsonNode buckets = send(
                            "POST",
                            "/" + alias + "/_search",
                            Map.of("allow_partial_search_results", "false"),
                            Map.of(
                                    "size",
                                    0,
                                    "query",
                                    json(query),
                                    "aggs",
                                    Map.of("sessions", Map.of("composite", page))))
                    .at("/aggregations/sessions/buckets");
            for (JsonNode bucket : buckets) {
                after = Map.of("key", bucket.at("/key/key").asText());
                SourceKey.parse(bucket.at("/key/key").asText())
                        .ifPresent(
                                key -> counts.put(key, bucket.path("doc_count").asLong()));
            }
            if (buckets.size() < TeamLookup.MAX_SIZE) {
                return counts;
            }
        }
    }

    private static RawValue json(Query query) {
        return new RawValue(query.toJsonString());
    }

    /** Deletes every match, or throws. */
    public void delete(Query query) {
        refresh();
        cluster.send(client -> {
            DeleteByQueryResponse response = client.deleteByQuery(
                    request -> request.index(alias).query(query).refresh(Refresh.True));
            if (!response.failures().isEmpty() || Boolean.TRUE.equals(response.timedOut())) {
                throw new ClusterException("not all was deleted", ClusterException.NO_STATUS);
            }
            return response;
        });
    }

    /** Returns the outcome of each operation, in order. Without the alias it fails, and makes no index. */
    public List<BulkResponseItem> bulk(List<BulkOperation> operations) {
        List<BulkResponseItem> items = cluster.send(client -> client.bulk(
                        request -> request.index(alias).requireAlias(true).operations(operations))
                .items());
        if (items.size() != operations.size()) {
            throw new ClusterException("the answer is not OpenSearch's");
        }
        return items;
    }
}
