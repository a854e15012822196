package dev.precedent.cli.ui;

import java.util.HashMap;
import java.util.Map;

/** An HTTP response. */
record Response(int status, Map<String, String> headers, String body) {
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "css",
            "text/css",
            "js",
            "text/javascript",
            "svg",
            "image/svg+xml",
            "json",
            "application/json");

    /** The type is that of a file with this extension. */
    static Response of(int status, String extension, String body) {
        return new Response(
                status, Map.of("Content-Type", TYPES.getOrDefault(extension, "text/plain") + "; charset=utf-8"), body);
    }

    static Response text(int status, String text) {
        return of(status, "txt", text + "\n");
    }

    Response with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new Response(status, all, body);
    }
}
