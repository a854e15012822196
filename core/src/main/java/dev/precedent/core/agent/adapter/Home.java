package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Platform;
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
    /** The variable that names the user's home folder. */
    public static String variable() {
        return Platform.isWindows() ? "USERPROFILE" : "HOME";
    }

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
        return switch (Platform.current()) {
            case LINUX -> xdgSettings();
            case MACOS -> macData();
            case WINDOWS -> windowsSettings();
        };
    }

    /** The same for Linux, macOS and Windows, since a home folder may have been copied from another system. */
    public List<Path> settingsOfAllSystems() {
        return List.of(xdgSettings(), macData(), windowsSettings());
    }

    /** Where programs that follow the XDG convention keep settings, on any system. */
    public Path xdgSettings() {
        return resolve("XDG_CONFIG_HOME", ".config");
    }

    public Path windowsSettings() {
        return resolve("APPDATA", "AppData/Roaming");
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
