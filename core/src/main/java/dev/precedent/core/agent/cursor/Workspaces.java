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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the workspaces' own databases, in which older versions name a chat's project, and the oldest keep the chat. */
final class Workspaces {
    /** The table of the editor's own state, which also holds the login. */
    static final String ITEMS = "ItemTable";

    private static final String CHATS = "composer.composerData";
    private static final String TABS = "workbench.panel.aichat.view.aichat.chatdata";

    private final Database global;
    private final Map<String, String> projects = new HashMap<>();
    /** The databases that have not been searched, newest first; null before the first search. */
    private @Nullable Deque<Path> unsearched;

    private boolean failed;

    Workspaces(Database global) {
        this.global = global;
    }

    /** The chats that a workspace's database holds whole. */
    static List<Json> chatsIn(Database database) throws IOException {
        return Stream.of(item(database, TABS).get("tabs"), item(database, CHATS).get("allComposers"))
                .flatMap(chats -> chats.items().stream())
                .filter(chat -> !Bubbles.inline(chat).isEmpty())
                .toList();
    }

    /** The ids of the chats that a workspace's database lists. */
    static List<String> listedIn(Database database) throws IOException {
        return item(database, CHATS).get("allComposers").items().stream()
                .map(chat -> chat.text("composerId"))
                .toList();
    }

    /** Whether a database that was searched could not be read. */
    boolean hasFailed() {
        return failed;
    }

    static boolean hasChats(Path file) {
        try (Database database = new Database(file)) {
            return !chatsIn(database).isEmpty();
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Reads only one key, so that the login is never read. */
    private static Json item(Database database, String key) throws IOException {
        return database.tables().contains(ITEMS)
                ? database.value("select value from " + ITEMS + " where key = ?", key)
                : Json.MISSING;
    }

    /** Empty if it is not known. */
    String projectOf(String id, Json chat) throws IOException {
        if (chat.get("workspaceIdentifier").exists()) {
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
            unsearched = FileNames.matching(storage(), "*").stream()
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

    private Path storage() {
        return global.file().resolveSibling("../workspaceStorage").normalize();
    }

    /** A workspace of several roots has only an id. */
    private String folder(Json chat) {
        Json uri = chat.get("workspaceIdentifier", "uri");
        String id = chat.get("workspaceIdentifier").text("id");
        if (uri.exists()) {
            // For a remote folder, fsPath has this system's separators.
            return uri.get("scheme").is("vscode-remote")
                    ? uri.text("path")
                    : uri.any("fsPath", "path").text();
        }
        return id.matches("\\w+") ? Editors.projectOf(storage().resolve(id)) : "";
    }

    private void search(Path file) {
        String project = Editors.projectOf(file.resolveSibling("."));
        try (Database database = new Database(file)) {
            item(database, CHATS).get("allComposers").items().forEach(chat -> note(chat, project));
        } catch (IOException unreadable) {
            // The error is reported when that database is itself extracted.
            failed = true;
        }
    }

    private void note(Json chat, String project) {
        if (!project.isEmpty()) {
            projects.putIfAbsent(chat.text("composerId"), project);
        }
    }
}
