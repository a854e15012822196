package dev.precedent.core.agent.adapter;

import dev.precedent.core.text.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the user folders of VS Code and the editors built on it, where they and their extensions keep chats. */
public final class Editors {
    private static final List<String> APPS =
            List.of("Code", "Code - Insiders", "Code - OSS", "VSCodium", "Cursor", "Windsurf", "Kiro", "Antigravity");
    private static final List<String> OTHER_PLACES = List.of(
            ".vscode-server/data/User",
            ".vscode-server-insiders/data/User",
            ".vscodium-server/data/User",
            ".cursor-server/data/User",
            ".windsurf-server/data/User",
            ".local/share/code-server/User",
            ".var/app/com.visualstudio.code/config/Code/User");

    private Editors() {}

    /** The user folders of all editors that exist, and VS Code's on this system even if it does not. */
    public static List<Path> userFolders(Home home) {
        List<Path> folders = userFolders(home, APPS);
        for (String place : OTHER_PLACES) {
            addIfPresent(home.folder().resolve(place), folders);
        }
        addIfPresent(portableFolder(home), folders);
        return folders;
    }

    /** Those of VS Code's own editions that exist, without the editors built on it; or else the one for this system. */
    public static List<Path> vsCodeFolders(Home home) {
        List<Path> folders = userFolders(home, List.of("Code", "Code - Insiders"));
        OTHER_PLACES.stream()
                .filter(place -> place.startsWith(".vscode-") || place.contains("visualstudio"))
                .forEach(place -> folders.add(home.folder().resolve(place)));
        folders.add(portableFolder(home));
        List<Path> present = folders.stream().filter(Files::isDirectory).toList();
        return present.isEmpty() ? List.of(folders.getFirst()) : present;
    }

    /** Those of one editor that exist, and the one for this system even if it does not. */
    public static List<Path> userFolders(Home home, String app) {
        return userFolders(home, List.of(app));
    }

    private static List<Path> userFolders(Home home, List<String> apps) {
        List<Path> folders =
                new ArrayList<>(List.of(home.settings().resolve(apps.getFirst()).resolve("User")));
        for (Path settings : home.settingsOfAllSystems()) {
            for (String app : settings.toFile().exists() ? apps : List.<String>of()) {
                addIfPresent(settings.resolve(app).resolve("User"), folders);
            }
        }
        return folders;
    }

    private static Path portableFolder(Home home) {
        return home.resolve("VSCODE_PORTABLE", ".vscode-portable").resolve("user-data/User");
    }

    private static void addIfPresent(Path folder, List<Path> folders) {
        if (folder.toFile().exists() && !folders.contains(folder)) {
            folders.add(folder);
        }
    }

    /** The project of a folder in {@code workspaceStorage}; for several roots, the folder of their workspace file. */
    public static String projectOf(Path workspace) {
        Json description = JsonFiles.optional(workspace.resolve("workspace.json"));
        String file = FileUris.path(description.text("workspace"));
        return description.get("folder").exists() || !file.endsWith(".code-workspace")
                ? FileUris.path(description.text("folder"))
                : Markup.before(file, "/");
    }
}
