package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** The real node that the team's tests run against. */
record OpenSearch(URI address) {
    private static final String VARIABLE = "PRECEDENT_TEST_OPENSEARCH";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Skips the tests, and says so, if there is none. */
    static OpenSearch require() {
        String address = System.getenv().getOrDefault(VARIABLE, "");
        if (address.isEmpty()) {
            System.err.println(
                    "Skipping the team's tests: " + VARIABLE + " must hold the address of an OpenSearch node.");
        }
        assumeTrue(!address.isEmpty());
        return new OpenSearch(URI.create(address));
    }

    HttpResponse<String> send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(address.resolve(path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    Json ask(String method, String path, String body) {
        HttpResponse<String> response = send(method, path, body.replace('\'', '"'));
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
        return JsonReader.parse(response.body()).orElseThrow();
    }

    /** The stored documents of one type. */
    List<Json> documents(String index, String type) {
        ask("POST", "/" + index + "/_refresh", "");
        return ask("POST", "/" + index + "/_search", "{'size':10000,'query':{'term':{'type':'" + type + "'}}}")
                .get("hits", "hits")
                .items()
                .stream()
                .map(hit -> hit.get("_source"))
                .toList();
    }
}
