package dev.precedent.core.agent.adapter;

import java.nio.file.Path;
import java.util.Map;

/**
 * The home folder and environment from which the agents' folders are resolved.
 *
 * @param variables the environment in which each agent's own override is looked up; empty to ignore them
 * @param workingFolder the folder against which a relative override is resolved
 */
public record Home(Path folder, Map<String, String> variables, Path workingFolder) {
    /** The folder that {@code variable} names, or else {@code defaultPath} under the home folder. */
    public Path resolve(String variable, String defaultPath) {
        String override = variables.getOrDefault(variable, "");
        if (override.isBlank()) {
            return folder.resolve(defaultPath);
        }
        return override.startsWith("~/")
                ? folder.resolve(override.substring(2))
                : workingFolder.resolve(override).normalize();
    }
}
