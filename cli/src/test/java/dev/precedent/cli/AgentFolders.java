package dev.precedent.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A home folder with agents' settings, which a test changes through {@code setup}. */
abstract class AgentFolders {
    Path home;
    Terminal terminal;

    void install(Path folder, Map<String, String> settings) throws IOException {
        home = folder.resolve("home");
        terminal = new Terminal(home, folder.resolve("store"));
        for (Map.Entry<String, String> file : settings.entrySet()) {
            write(file.getKey(), file.getValue());
        }
    }

    Path write(String file, String text) throws IOException {
        Files.createDirectories(home.resolve(file).getParent());
        return Files.writeString(home.resolve(file), text);
    }

    Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(home)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(home.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }
}
