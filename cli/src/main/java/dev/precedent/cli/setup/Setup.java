package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.precedent.cli.process.Programs;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.connection.ConfigFiles;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.agent.connection.McpSettings;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans and applies the file updates. All files are read and validated before any is written.
 *
 * @param locationFlags the flags that point Precedent to this history when an agent starts it
 */
public record Setup(Platform platform, Home home, Path launcher, List<String> locationFlags) {
    /** The names of the folders that setup creates for whole files. */
    private static final Set<String> OWN_FOLDERS =
            Set.of("precedent", "skills", ".agents", "hooks", "extensions", "plugins", "prompts", "rules");

    /** A file and an edit that setup makes to it. */
    private record EditTarget(Path file, Part part, FileEdit edit) {
        /** @param ifUnknown the answer for a file that cannot be read */
        boolean isInstalled(boolean ifUnknown) {
            try {
                return FileUpdate.contains(file, edit);
            } catch (IOException | FileEdit.RefusedException unknown) {
                return ifUnknown;
            }
        }
    }

    private interface Planner {
        FileUpdate plan(Path file, String purpose, FileEdit edit, FileEdit all) throws IOException;
    }

    public List<AgentSetup> installed() {
        return AgentSetup.all().stream()
                .filter(agent -> agent.isInstalled(home))
                .toList();
    }

    public UserService service() {
        return UserService.of(home, platform);
    }

    public boolean isConnected(AgentSetup agent) {
        McpSettings server = agent.connection(home).server();
        return server.files().inUse().stream()
                .anyMatch(file -> new EditTarget(file, Part.SERVER, serverEntry(server)).isInstalled(true));
    }

    public boolean hasHooks(AgentSetup agent) {
        Hooks hooks = agent.connection(home).hooks();
        return hooks != null && hookTarget(agent, hooks).isInstalled(false);
    }

    /** Also updates hooks that are already there, so that no entry keeps an old path. */
    public List<FileUpdate> planConnect(List<AgentSetup> agents, Set<Part> parts) {
        if (platform == Platform.WINDOWS) {
            Programs.requireSafeForBatch(command().words(), "Use folders whose names lack it.");
        }
        return plan(
                editTargets(agents, ConfigFiles::inUse),
                target -> parts.contains(target.part()) || (target.part() == Part.HOOKS && target.isInstalled(false)),
                FileUpdate::planApply);
    }

    /** Keeps a shared file while any agent that uses it stays connected. */
    public List<FileUpdate> planDisconnect(List<AgentSetup> agents, Set<Part> parts) {
        List<AgentSetup> remaining = AgentSetup.all().stream()
                .filter(agent -> !agents.contains(agent) && isConnected(agent))
                .toList();
        Set<Path> needed = editTargets(remaining, ConfigFiles::inUse).stream()
                .filter(target -> target.part() != Part.SERVICE)
                .map(EditTarget::file)
                .collect(toSet());
        return plan(
                editTargets(agents, ConfigFiles::all),
                target -> parts.contains(target.part()) && !needed.contains(target.file()) && target.isInstalled(true),
                FileUpdate::planRemove);
    }

    public void apply(List<FileUpdate> updates) {
        UserService service = service();
        for (FileUpdate update : updates) {
            try {
                update.execute();
                if (update.action() == FileUpdate.Action.DELETE && update.file().equals(service.file())) {
                    service.disable();
                } else if (update.action() == FileUpdate.Action.DELETE) {
                    removeEmptyFolders(update.file());
                }
            } catch (IOException e) {
                throw new PrecedentException(
                        PrecedentException.Kind.IO,
                        "Cannot write %s: %s. The files before it were changed; run this again once that is fixed."
                                .formatted(update.file(), UnreadableException.describe(e)),
                        e);
            }
        }
    }

    private FileEdit serverEntry(McpSettings settings) {
        return switch (settings) {
            case McpSettings.InToml toml -> new TomlEntry(command("mcp").program(), FolderVariables.of(home));
            case McpSettings.InJson json -> new JsonEntry(json, command("mcp").program(), FolderVariables.of(home));
        };
    }

    private EditTarget hookTarget(AgentSetup agent, Hooks hooks) {
        HookSetup setup = new HookSetup(command("hook", agent.name()), FolderVariables.of(home));
        return new EditTarget(hooks.file(), Part.HOOKS, setup.edit(hooks.format()));
    }

    /** @param files selects the files that the agents read now, or all that an earlier setup may have edited */
    private List<EditTarget> editTargets(List<AgentSetup> agents, Function<ConfigFiles, List<Path>> files) {
        List<EditTarget> targets = new ArrayList<>();
        for (AgentSetup agent : agents) {
            Connection connection = agent.connection(home);
            for (Path file : files.apply(connection.server().files())) {
                targets.add(new EditTarget(file, Part.SERVER, serverEntry(connection.server())));
            }
            targets.add(new EditTarget(
                    connection.skills().resolve("precedent/SKILL.md"),
                    Part.SKILL,
                    WholeFile.markdown(Resources.text("SKILL.md"))));
            if (connection.instructions() != null) {
                InstructionSetup instructions = InstructionSetup.of(connection.instructions(), launcher, platform);
                for (Path file : files.apply(instructions.files())) {
                    targets.add(new EditTarget(file, Part.INSTRUCTIONS, instructions.edit()));
                }
            }
            if (connection.hooks() != null) {
                targets.add(hookTarget(agent, connection.hooks()));
            }
        }
        targets.add(new EditTarget(
                service().file(),
                Part.SERVICE,
                new WholeFile(service().definition(command("watch").program()))));
        return targets;
    }

    private static List<FileUpdate> plan(List<EditTarget> targets, Predicate<EditTarget> wanted, Planner planner) {
        List<FileUpdate> updates = new ArrayList<>();
        for (Map<Part, EditTarget> file : byFile(targets)) {
            List<EditTarget> chosen = file.values().stream().filter(wanted).toList();
            if (chosen.isEmpty()) {
                continue;
            }
            Path path = chosen.getFirst().file();
            String purpose =
                    chosen.stream().map(target -> target.part().purpose()).collect(joining(", "));
            try {
                updates.add(planner.plan(path, purpose, combined(chosen), combined(file.values())));
            } catch (IOException | FileEdit.RefusedException e) {
                throw cannotChange(path, e);
            }
        }
        return updates;
    }

    /** Agents and parts may share a file, by design or through links. */
    private static Collection<Map<Part, EditTarget>> byFile(List<EditTarget> targets) {
        Map<Path, Map<Part, EditTarget>> files = new LinkedHashMap<>();
        for (EditTarget target : targets) {
            try {
                files.computeIfAbsent(FileUpdate.resolveLinks(target.file()), file -> new EnumMap<>(Part.class))
                        .putIfAbsent(target.part(), target);
            } catch (IOException e) {
                throw cannotChange(target.file(), e);
            }
        }
        return files.values();
    }

    private static FileEdit combined(Collection<EditTarget> targets) {
        return new CombinedEdit(targets.stream().map(EditTarget::edit).toList());
    }

    private static PrecedentException cannotChange(Path file, Exception cause) {
        return new PrecedentException(
                PrecedentException.Kind.CONFIGURATION,
                "Cannot change %s: %s. Nothing was changed. Fix the file, or name the other agents with --agent."
                        .formatted(file, UnreadableException.describe(cause)),
                cause);
    }

    private LauncherCommand command(String... words) {
        return new LauncherCommand(
                platform,
                Stream.of(List.of(launcher.toString()), List.of(words), locationFlags)
                        .flatMap(List::stream)
                        .toList());
    }

    private static void removeEmptyFolders(Path file) throws IOException {
        for (Path folder = Disk.folderOf(file);
                OWN_FOLDERS.contains(FileNames.name(folder, 0))
                        && !Files.isSymbolicLink(folder)
                        && Disk.children(folder).isEmpty();
                folder = Disk.folderOf(folder)) {
            Files.delete(folder);
        }
    }
}
