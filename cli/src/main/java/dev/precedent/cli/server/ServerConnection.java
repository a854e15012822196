package dev.precedent.cli.server;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.function.Predicate;

/** Sends requests to a server that has shown its token. */
record ServerConnection(Address address) {
    private static final int SILENCE_MILLIS = 1500;

    /** Returns the response's body. It is empty if there is no server of a wanted build, or that declines or fails. */
    static byte[] ask(Store store, Predicate<String> wantedBuild, String path, byte[] body, Deadline cancelled) {
        try {
            Address address = Address.read(store).orElse(null);
            return address == null || !wantedBuild.test(address.build())
                    ? new byte[0]
                    : new ServerConnection(address).post(path, body, cancelled);
        } catch (IOException unreachable) {
            return new byte[0];
        }
    }

    private byte[] post(String path, byte[] body, Deadline cancelled) throws IOException {
        requireServer(connect("/hello"));
        HttpURLConnection connection = connect(path);
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        requireServer(connection);
        try (PushbackInputStream in = new PushbackInputStream(connection.getInputStream())) {
            int first = in.read();
            for (; first == '\n'; first = in.read()) {
                if (cancelled.passed()) {
                    connection.disconnect();
                    return new byte[0];
                }
            }
            if (first >= 0) {
                in.unread(first);
            }
            return in.readAllBytes();
        }
    }

    private HttpURLConnection connect(String path) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + address.port() + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(SILENCE_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Authorization", "Bearer " + address.clientToken());
        return connection;
    }

    private void requireServer(HttpURLConnection connection) throws IOException {
        if (connection.getResponseCode() >= HttpURLConnection.HTTP_MULT_CHOICE
                || !address.serverToken().equals(connection.getHeaderField(Address.SERVER_TOKEN_HEADER))) {
            throw new IOException("the response is not the server's");
        }
    }
}
