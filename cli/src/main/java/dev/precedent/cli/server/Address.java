package dev.precedent.cli.server;

import dev.precedent.core.agent.Agents;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How the store's owner reaches one run of a server. It is kept in a file that only the owner can read.
 *
 * @param clientToken proves the client to the server
 * @param serverToken proves the server to the client, which sends nothing else until it has seen it
 */
record Address(String build, int port, String clientToken, String serverToken) {
    static final String SERVER_TOKEN_HEADER = "Precedent-Server-Token";

    /** The variables that a query reads. A client sends no others. */
    static final List<String> VARIABLES = Stream.of(
                    Settings.VARIABLES,
                    Agents.FOLDER_VARIABLES,
                    Agents.sessionVariables(),
                    List.of("TZ", "TERM", "NO_COLOR", "PRECEDENT_DEBUG"))
            .flatMap(List::stream)
            .distinct()
            .toList();

    /** The part of an environment that a client sends. */
    static Map<String, String> variablesToSend(Map<String, String> environment) {
        Map<String, String> sent = new HashMap<>(environment);
        sent.keySet().retainAll(VARIABLES);
        return sent;
    }

    static Address random(String build, int port) {
        return new Address(build, port, AccessTokens.random(), AccessTokens.random());
    }

    static Path file(Store store) {
        return store.folder().resolve("server.address");
    }

    static Optional<Address> read(Store store) throws IOException {
        Matcher fields = Pattern.compile("(\\S+) (\\d{1,5}) (\\w+) (\\w+)").matcher(Disk.read(file(store)));
        return fields.lookingAt()
                ? Optional.of(new Address(
                        fields.group(1), Integer.parseInt(fields.group(2)), fields.group(3), fields.group(4)))
                : Optional.empty();
    }

    /** The caller holds the server lock. */
    void publish(Store store) throws IOException {
        Disk.replace(
                file(store),
                "%s %s %s %s %s\n".formatted(build, port, clientToken, serverToken, String.join(" ", VARIABLES)));
    }

    void withdraw(Store store) throws IOException {
        if (read(store).equals(Optional.of(this))) {
            Files.deleteIfExists(file(store));
        }
    }
}
