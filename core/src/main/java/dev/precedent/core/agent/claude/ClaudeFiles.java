package dev.precedent.core.agent.claude;

import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Locates and classifies Claude Code's files. */
final class ClaudeFiles {
    static final String AGENT = "claude";
    static final String TITLE_FILE = "custom-title.json";
    static final String META_SUFFIX = ".meta.json";
    static final String MODEL_CALLS = "calls.jsonl.record";
    static final String JOURNAL = "journal.jsonl";

    private static final String HISTORY = "history.jsonl";

    /** The agent's own notes, screen recordings and state. */
    private static final Pattern NO_HISTORY =
            Pattern.compile(".*/(memory|tiny_memory|bagel|cloud-snapshots|workflows|remote-agents|session-memory)/.*"
                    + "|.*/(sessions-index|bridge-pointer|ccr-tip)\\.json|.*/\\.session-aliases|.*\\.cast|.*\\.compact\\.tmp\\..*"
                    + "|.*\\.(ccr-tip|precompact|desktop-released|dir-sync|dir-sync-empty)\\.json");

    private ClaudeFiles() {}

    static Path folder(Home home) {
        return home.resolve("CLAUDE_CONFIG_DIR", ".claude");
    }

    static List<Path> roots(Home home) {
        Path main = folder(home);
        List<Path> roots = new ArrayList<>(List.of(main.resolve("projects"), main.resolve(HISTORY)));
        for (Path other : otherFolders(home)) {
            for (String name : List.of("projects", HISTORY)) {
                if (Files.exists(other.resolve(name)) && !isSameFile(main.resolve(name), other.resolve(name))) {
                    roots.add(other.resolve(name));
                }
            }
        }
        return roots;
    }

    /** Some versions used the XDG folder. Xcode has its own, and the desktop app has one per session. */
    private static List<Path> otherFolders(Home home) {
        Path settings = home.xdgSettings();
        List<Path> folders = new ArrayList<>(List.of(
                settings.resolve("claude"),
                home.folder().resolve("Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig")));
        for (Path data : List.of(home.macData(), settings, home.windowsSettings())) {
            for (Path organisation : FileNames.matching(data.resolve("Claude/local-agent-mode-sessions"), "*")) {
                for (Path account : FileNames.matching(organisation, "*")) {
                    Stream.of(account, account.resolve("agent"))
                            .flatMap(sessions -> FileNames.matching(sessions, "local_*").stream())
                            .forEach(session -> folders.add(session.resolve(".claude")));
                }
            }
        }
        return folders;
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }

    static boolean holdsNoHistory(Path file) {
        return NO_HISTORY
                .matcher(file.toString().replace('\\', '/').replaceFirst(".*/projects/[^/]*", ""))
                .matches();
    }

    static @Nullable SourceName identify(Path file) {
        String name = FileNames.uncompressed(file);
        String folder = FileNames.name(file, 1);
        if (folder.equals("tool-results")) {
            String session = FileNames.name(file, 2);
            boolean text = name.endsWith(".txt") || name.endsWith(".json");
            return text ? SourceName.sideFile(AGENT, session + "/" + name, session, SourceName.Format.TEXT) : null;
        }
        if (FileNames.name(file, 0).equals(HISTORY) && !FileNames.name(file, 2).equals("projects")) {
            return SourceName.promptLog(AGENT, "");
        }
        if (name.equals(TITLE_FILE)) {
            return SourceName.sideFile(AGENT, folder + "/" + name, folder, SourceName.Format.SNAPSHOT);
        }
        // Workflows nest their agents two folders deeper.
        for (int up = 1; up <= 3; up++) {
            if (FileNames.name(file, up).equals("subagents")) {
                return subagentFile(FileNames.name(file, up + 1), up == 1 ? name : folder + "/" + name, name);
            }
        }
        if (!name.endsWith(".jsonl") && !name.contains(".jsonl.superseded-")) {
            return null;
        }
        String stem = FileNames.stem(name);
        if (name.startsWith("agent-")) {
            // These short ids are unique only within a project.
            return SourceName.transcript(AGENT, folder + "/" + name, stem, SourceName.Format.LINES)
                    .ofSubagent(stem);
        }
        boolean superseded =
                !name.equals(stem + ".jsonl") && !FileNames.uuidIn(stem).isEmpty();
        return new SourceName(AGENT, name, stem, "", SourceName.Format.LINES, superseded);
    }

    private static @Nullable SourceName subagentFile(String session, String relative, String name) {
        String unique = session + "/subagents/" + relative;
        if (name.endsWith(META_SUFFIX)) {
            return SourceName.sideFile(AGENT, unique, session, SourceName.Format.SNAPSHOT)
                    .ofSubagent(FileNames.stem(name));
        }
        if (name.equals(MODEL_CALLS) || name.equals(JOURNAL)) {
            return SourceName.sideFile(AGENT, unique, session, SourceName.Format.LINES);
        }
        return name.endsWith(".jsonl")
                ? SourceName.transcript(AGENT, unique, session, SourceName.Format.LINES)
                        .ofSubagent(FileNames.stem(name))
                : null;
    }
}
