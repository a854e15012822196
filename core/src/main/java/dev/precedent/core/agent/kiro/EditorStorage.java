package dev.precedent.core.agent.kiro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.adapter.Digests;
import dev.precedent.core.agent.adapter.FileNames;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files of the editor before version 1.0, which names most of them by a hash. */
record EditorStorage(Path root) {
    static final String SESSIONS = "workspace-sessions";
    static final String SESSION_LIST = "sessions.json";
    static final String EXECUTIONS = "414d1636299d2b9e4ce7e17fb11f63e9";
    /** The editor rewrites it when an execution starts or ends. */
    static final String EXECUTION_LIST = "f62de366d0006e17ea00a01f6624aabf";

    private static final int HASH_LENGTH = 32;

    /** The storage around a session, an execution log, or a file in a workspace's folder. */
    static EditorStorage around(Path file) {
        boolean deep = FileNames.name(file, 2).equals(SESSIONS)
                || FileNames.name(file, 1).equals(EXECUTIONS);
        return new EditorStorage(file.resolveSibling(deep ? "../.." : "..").normalize());
    }

    static boolean isSession(Path file) {
        return (FileNames.name(file, 2).equals(SESSIONS)
                        || file.resolveSibling("").endsWith("kiro.kiroagent/sessions"))
                && FileNames.name(file, 0).endsWith(".json")
                && !file.endsWith(SESSION_LIST);
    }

    Optional<Path> session(String id) {
        return Stream.concat(sessionFolders().stream(), Stream.of(root.resolve("sessions")))
                .flatMap(folder -> FileNames.matching(folder, "*.json").stream())
                .filter(file -> FileNames.name(file, 0).equals(id + ".json"))
                .findFirst();
    }

    Optional<Path> execution(String id) {
        String name = hash(id);
        return id.isEmpty()
                ? Optional.empty()
                : FileNames.matching(root, "*").stream()
                        .map(workspace -> workspace.resolve(EXECUTIONS).resolve(name))
                        .filter(file -> file.toFile().isFile())
                        .findFirst();
    }

    List<Path> sessionFolders() {
        return FileNames.matching(root.resolve(SESSIONS), "*");
    }

    /** The folder that has the execution logs for a folder of sessions. */
    Path workspace(Path sessionFolder) {
        return root.resolve(hash(project(sessionFolder)));
    }

    /** The project of a file in a workspace's folder; empty if it has no folder of sessions. */
    String projectOf(Path file) {
        return sessionFolders().stream()
                .filter(folder -> file.startsWith(workspace(folder)))
                .map(EditorStorage::project)
                .findFirst()
                .orElse("");
    }

    /** The name is the path in Base64 for URLs, padded with underscores. */
    private static String project(Path sessionFolder) {
        try {
            return new String(
                    Base64.getUrlDecoder()
                            .decode(FileNames.name(sessionFolder, 0).replaceFirst("_+$", "")),
                    UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    private static String hash(String text) {
        return Digests.hex("SHA-256", text).substring(0, HASH_LENGTH);
    }
}
