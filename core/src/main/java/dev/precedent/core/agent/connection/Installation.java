package dev.precedent.core.agent.connection;

import java.nio.file.Path;
import java.util.List;

/**
 * How to tell that an agent is installed, even if it has no settings file. One of these is enough.
 *
 * @param programs the names to look for on the {@code PATH}
 */
public record Installation(List<Path> folders, List<String> programs) {
    public static Installation of(Path folder, String program) {
        return new Installation(List.of(folder), List.of(program));
    }
}
