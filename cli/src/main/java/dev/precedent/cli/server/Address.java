package dev.precedent.cli.server;

import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * How the store's owner reaches one run of a watcher.
 *
 * @param build the launcher hands over only to a watcher of its own build
 * @param knock proves the caller to the watcher
 * @param reply proves the watcher to the caller, who sends nothing else until it has come
 */
record Address(String build, int port, String knock, String reply) {
    static Address random(String build, int port) {
        SecureRandom random = new SecureRandom();
        return new Address(build, port, token(random), token(random));
    }

    private static String token(SecureRandom random) {
        byte[] bytes = new byte[16];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Takes the place of any other watcher's. Written to a draft of its own, since two may do this at once. */
    void publish(Store store) throws IOException {
        Path draft = store.watchAddress().resolveSibling("watch." + port + ".tmp");
        Disk.replace(draft, line());
        Disk.moveIntoPlace(draft, store.watchAddress());
    }

    void withdraw(Store store) throws IOException {
        if (Disk.read(store.watchAddress()).equals(line())) {
            Files.deleteIfExists(store.watchAddress());
        }
    }

    private String line() {
        return String.join(" ", build, Integer.toString(port), knock, reply) + "\n";
    }
}
