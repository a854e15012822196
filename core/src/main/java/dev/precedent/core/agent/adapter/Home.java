package dev.precedent.core.agent.adapter;

import java.nio.file.Path;
import java.util.Map;

/**
 * Where agents keep their folders.
 *
 * @param variables the environment in which each agent's own override is looked up; empty to ignore them
 * @param workingFolder what a relative override starts from
 */
public record Home(Path folder, Map<String, String> variables, Path workingFolder) {
    /** The folder that {@code variable} names, or else {@code usual} under the home folder. */
    public Path resolve(String variable, String usual) {
        String override = variables.getOrDefault(variable, "");
        if (override.isBlank()) {
            return folder.resolve(usual);
        }
        return override.startsWith("~/")
                ? folder.resolve(override.substring(2))
                : workingFolder.resolve(override).normalize();
    }
}
