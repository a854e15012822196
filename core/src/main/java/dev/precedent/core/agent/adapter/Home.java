package dev.precedent.core.agent.adapter;

import java.nio.file.Path;
import java.util.List;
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

    /** Where programs that follow the XDG convention keep data, on any system. */
    public Path data() {
        return resolve("XDG_DATA_HOME", ".local/share");
    }

    /** Where desktop applications keep their settings on this system. */
    public Path settings() {
        String system = System.getProperty("os.name", "");
        return settingsOfAllSystems().get(system.startsWith("Mac") ? 1 : system.startsWith("Windows") ? 2 : 0);
    }

    /** The same for Linux, macOS and Windows, since a home folder may have been copied from another system. */
    public List<Path> settingsOfAllSystems() {
        return List.of(resolve("XDG_CONFIG_HOME", ".config"), macData(), resolve("APPDATA", "AppData/Roaming"));
    }

    public Path macData() {
        return folder.resolve("Library/Application Support");
    }

    public Path windowsData() {
        return resolve("LOCALAPPDATA", "AppData/Local");
    }

    /** The folder that {@code variable} names, or else the default. */
    public Path resolve(String variable, Path defaultFolder) {
        return variables.getOrDefault(variable, "").isBlank() ? defaultFolder : resolve(variable, "");
    }

    /** The folder of skills that many agents read. */
    public Path sharedSkills() {
        return folder.resolve(".agents/skills");
    }
}
