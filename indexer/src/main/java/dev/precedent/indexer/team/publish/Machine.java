package dev.precedent.indexer.team.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Hashes;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** Names this machine to the team. */
public final class Machine {
    private static final int MAX_HOST_LENGTH = 40;

    private Machine() {}

    /** The host's name with a hash of the home folder, so that a new store of the same history replaces the old one's documents. The name is kept once it has been saved, since a host may be renamed. */
    public static String name(Store store, Home home) throws IOException {
        String saved = Disk.read(file(store)).strip();
        return saved.isEmpty()
                ? host() + "-"
                        + HexFormat.of().toHexDigits(Hashes.of(home.folder().toString()), 4)
                : saved;
    }

    static void save(Store store, String name) throws IOException {
        if (Files.notExists(file(store))) {
            Disk.replace(file(store), name + "\n");
        }
    }

    /** Java's own way would ask a name server. */
    private static String host() {
        try (BufferedReader output = new ProcessBuilder("hostname")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader(UTF_8)) {
            String name = requireNonNullElse(output.readLine(), "").replaceFirst("[^\\w-].*", "");
            return name.isEmpty() ? "host" : name.substring(0, Math.min(name.length(), MAX_HOST_LENGTH));
        } catch (IOException missing) {
            return "host";
        }
    }

    private static Path file(Store store) {
        return store.team().resolve("machine");
    }
}
