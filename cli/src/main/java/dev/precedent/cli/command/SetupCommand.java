package dev.precedent.cli.command;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.operation.Operation;
import dev.precedent.cli.process.Launcher;
import dev.precedent.cli.render.SetupView;
import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.FileUpdate;
import dev.precedent.cli.setup.Part;
import dev.precedent.cli.setup.Setup;
import dev.precedent.cli.setup.UserService;
import dev.precedent.core.agent.connection.Connection;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.indexer.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

@Help(description = """
        Connect the installed agents to Precedent.
        Each gets the MCP server, a skill and a few lines of instructions. Without --apply or --remove, only shows the changes.
        """, footer = """
        Examples:
          precedent setup --apply
          precedent setup --apply --hooks
          precedent setup --remove --agent codex
        """)
record SetupCommand(
        @Param(
                name = "agent",
                label = "NAME",
                help = "An agent such as claude, cursor or vscode-copilot (default: those installed).")
        List<AgentSetup> agents,

        @Param(help = "Install or remove only the hooks, which recall history without being asked.")
        boolean hooks,

        @Param(help = "Also define a user service that runs precedent watch.")
        boolean service,

        @Param(help = "Make the changes.") boolean apply,

        @Param(help = "Undo them, at once. The store is left alone.")
        boolean remove)
        implements Operation.Command {

    @Override
    public int run(Context context) {
        Settings settings = context.settings();
        Setup setup = new Setup(Platform.current(), settings.home(), launcher(context), location(context, settings));
        List<AgentSetup> named = agents.stream().distinct().toList();
        List<AgentSetup> chosen = named.isEmpty() ? setup.installed() : named;
        if (chosen.isEmpty() && !service && !remove) {
            throw PrecedentException.notFound("No agent was found under %s. Name one with --agent."
                    .formatted(settings.home().folder()));
        }
        if (hooks
                && !service
                && !(remove && named.isEmpty())
                && withoutHooks(setup, chosen).equals(chosen)) {
            throw PrecedentException.usage(noHooksFor(chosen));
        }
        List<FileUpdate> changes = remove
                ? setup.planDisconnect(named.isEmpty() ? AgentSetup.all() : named, parts())
                : setup.planConnect(chosen, parts());
        boolean done = apply || remove;
        if (done) {
            setup.apply(changes);
        }
        SetupView view = new SetupView(
                done, chosen, changes, next(changes, setup.service()), remove ? List.of() : notes(setup, chosen));
        context.print(view, style -> view.text());
        return Exit.OK;
    }

    private Set<Part> parts() {
        Set<Part> parts = hooks ? EnumSet.of(Part.HOOKS) : EnumSet.of(Part.SERVER, Part.SKILL, Part.INSTRUCTIONS);
        if (remove) {
            parts.add(Part.HOOKS);
        }
        if (service || (remove && !hooks && agents.isEmpty())) {
            parts.add(Part.SERVICE);
        }
        return parts;
    }

    private List<String> notes(Setup setup, List<AgentSetup> chosen) {
        List<String> notes = new ArrayList<>();
        for (AgentSetup agent : chosen) {
            Connection connection = agent.connection(setup.home());
            if (!hooks) {
                notes.add(connection.caveat());
            }
            if (connection.hooks() != null && (hooks || setup.hasHooks(agent))) {
                notes.add(connection.hooks().caveat());
            }
        }
        notes.removeIf(String::isEmpty);
        if (setup.launcher().toString().contains("_npx")) {
            notes.add(
                    "This copy lies in npx's cache, which npm may clear. Install it with npm install -g, and run setup again.");
        }
        List<AgentSetup> unsupported = hooks ? withoutHooks(setup, chosen) : List.of();
        if (!unsupported.isEmpty()) {
            notes.add(noHooksFor(unsupported));
        }
        if (hooks && !chosen.stream().allMatch(agent -> unsupported.contains(agent) || setup.isConnected(agent))) {
            notes.add("To let the agents search too, run setup without --hooks.");
        }
        return notes;
    }

    private static List<AgentSetup> withoutHooks(Setup setup, List<AgentSetup> agents) {
        return agents.stream()
                .filter(agent -> agent.connection(setup.home()).hooks() == null)
                .toList();
    }

    private static String noHooksFor(List<AgentSetup> agents) {
        return "Precedent has no hooks for %s. Without --hooks, setup adds the MCP server and the skill."
                .formatted(agents.stream().map(AgentSetup::name).collect(joining(", ")));
    }

    private List<String> next(List<FileUpdate> changes, UserService unit) {
        List<String> changed = changes.stream()
                .filter(change -> change.action() != FileUpdate.Action.KEEP)
                .map(FileUpdate::purpose)
                .toList();
        if (changed.isEmpty()) {
            return List.of();
        }
        if (!apply && !remove) {
            return List.of("add --apply to make these changes");
        }
        String restart = "restart the agents";
        return changed.contains(Part.SERVICE.purpose())
                ? List.of(restart, remove ? unit.stopCommand() : unit.startCommand())
                : List.of(restart);
    }

    private static Path launcher(Context context) {
        return context.invocation()
                .host()
                .launcher()
                .map(Launcher::script)
                .orElseThrow(() -> PrecedentException.usage(
                        "Run setup through the precedent script, which is what the agents will start."));
    }

    /** Agents start a server in another folder, and some with few of the user's variables. */
    private static List<String> location(Context context, Settings settings) {
        Map<String, String> environment = context.invocation().environment();
        List<String> given = context.options().locationFlags();
        List<String> location = new ArrayList<>();
        if (context.options().home() != null) {
            location.addAll(List.of("--home", settings.home().folder().toString()));
        }
        if (!given.isEmpty()
                || environment.containsKey("PRECEDENT_STORE")
                || environment.containsKey("XDG_DATA_HOME")) {
            location.addAll(List.of("--store", settings.store().toString()));
        }
        boolean moved = given.contains("--config")
                || environment.containsKey("PRECEDENT_CONFIG")
                || environment.containsKey("XDG_CONFIG_HOME");
        if (moved && Files.exists(settings.configuration())) {
            location.addAll(List.of("--config", settings.configuration().toString()));
        }
        return location;
    }
}
