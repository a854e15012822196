package dev.precedent.core.agent.cursor;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toCollection;

import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.text.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a chat's project. Older versions name it only in the list of chats in each workspace's own database. */
final class Workspaces {
    static final String CHATS = "composer.composerData";

    private final Database global;
    private final Map<String, String> projects = new HashMap<>();
    /** The databases that have not been searched, newest first; null before the first search. */
    private @Nullable Deque<Path> unsearched;

    Workspaces(Database global) {
        this.global = global;
    }

    /** One key of the table that also holds the login. */
    static Json item(Database database, String key) throws IOException {
        return database.tables().contains("ItemTable")
                ? database.value("select value from ItemTable where key = ?", key)
                : Json.MISSING;
    }

    /** Empty if it is not known. */
    String projectOf(String id, Json chat) throws IOException {
        if (!folder(chat).isEmpty()) {
            return folder(chat);
        }
        if (unsearched == null) {
            item(global, "composer.composerHeaders")
                    .get("allComposers")
                    .items()
                    .forEach(header -> note(header, folder(header)));
            for (Json row : global.select("composerHeaders", "")) {
                note(row, folder(row.get("value").decoded()));
            }
            unsearched =
                    FileNames.matching(
                                    global.file()
                                            .resolveSibling("../workspaceStorage")
                                            .normalize(),
                                    "*")
                            .stream()
                            .map(workspace -> workspace.resolve("state.vscdb"))
                            .sorted(comparingLong(Workspaces::modified).reversed())
                            .collect(toCollection(ArrayDeque::new));
        }
        while (!projects.containsKey(id)
                && !unsearched.isEmpty()
                && modified(unsearched.getFirst()) > chat.number("createdAt")) {
            search(unsearched.removeFirst());
        }
        return projects.getOrDefault(id, "");
    }

    private static long modified(Path database) {
        return Math.max(database.toFile().lastModified(), new File(database + "-wal").lastModified());
    }

    private static String folder(Json chat) {
        return chat.get("workspaceIdentifier", "uri").any("fsPath", "path").text();
    }

    private void search(Path file) {
        String project = Editors.projectOf(file.resolveSibling("."));
        try (Database database = new Database(file)) {
            item(database, CHATS).get("allComposers").items().forEach(chat -> note(chat, project));
        } catch (IOException reportedAsItsOwnGap) {
            return;
        }
    }

    private void note(Json chat, String project) {
        if (!project.isEmpty()) {
            projects.putIfAbsent(chat.text("composerId"), project);
        }
    }
}
