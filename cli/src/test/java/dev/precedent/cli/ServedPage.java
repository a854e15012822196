package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.stream.Stream;

/** A run of {@code precedent ui} in a process of its own. */
record ServedPage(Process process, URI address) implements AutoCloseable {
    static ServedPage start(Terminal terminal, String... flags) throws IOException {
        Process process = terminal.start(
                Stream.concat(Stream.of("ui", "--no-open"), Stream.of(flags)).toArray(String[]::new));
        return new ServedPage(process, URI.create(process.inputReader(UTF_8).readLine()));
    }

    /** Returns the whole response. Each header replaces the usual one of its name. */
    String request(String method, String path, String... headers) throws IOException {
        String host = Stream.of(headers).anyMatch(header -> header.startsWith("Host:"))
                ? ""
                : "Host: " + address.getAuthority() + "\r\n";
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write((method + " " + path + " HTTP/1.0\r\n" + host
                                    + Stream.of(headers)
                                            .map(header -> header + "\r\n")
                                            .collect(joining()) + "\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    String get(String relative) throws IOException {
        return request("GET", address.getPath() + relative);
    }

    Json ask(String query) throws IOException {
        return JsonReader.parse(get("api/" + query).split("\r\n\r\n", 2)[1]).orElseThrow();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
