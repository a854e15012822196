package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.SetupView;
import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.FileUpdate;
import dev.precedent.cli.setup.Setup;
import dev.precedent.cli.setup.UserService;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class SetupCommand extends Action {
    private final Flag<List<String>> agents = flags.choices(
            "--agent", "NAME", "claude, codex, gemini, pi, copilot or opencode (default: those installed).");
    private final Flag<Boolean> service =
            flags.toggle("--service", "Also define a user service that runs precedent watch.");
    private final Flag<Boolean> apply = flags.toggle("--apply", "Make the changes.");
    private final Flag<Boolean> remove = flags.toggle("--remove", "Undo them. The store is left alone.");

    @Override
    Help help() {
        return new Help("""
                Connect the installed agents to Precedent.
                Each gets the MCP server, a skill and a few lines of instructions. Without --apply, only shows the changes.
                """, """
                Examples:
                  precedent setup --apply
                  precedent setup --remove --agent codex
                """);
    }

    @Override
    int run(Context context) {
        Settings settings = context.settings();
        Setup setup = new Setup(settings.home(), launcher(context), place(context, settings));
        List<AgentSetup> named = agents.get().stream()
                .map(name -> Labelled.parse(AgentSetup.values(), "--agent", name))
                .distinct()
                .toList();
        List<AgentSetup> chosen = named.isEmpty() ? setup.installed() : named;
        if (chosen.isEmpty() && !service.get() && !remove.get()) {
            throw PrecedentException.notFound("No agent was found under %s. Name one with --agent."
                    .formatted(settings.home().folder()));
        }
        List<FileUpdate> changes = remove.get()
                ? setup.disconnecting(
                        named.isEmpty() ? List.of(AgentSetup.values()) : named, named.isEmpty() || service.get())
                : setup.connecting(chosen, service.get());
        boolean done = apply.get() || remove.get();
        if (done) {
            setup.carryOut(changes);
        }
        SetupView view = new SetupView(
                chosen,
                changes,
                done,
                next(changes, UserService.of(settings.home())),
                remove.get()
                        ? List.of()
                        : chosen.stream()
                                .flatMap(agent -> agent.caveat(settings.home()).stream())
                                .toList());
        context.print(view::json, style -> view.text());
        return Exit.OK;
    }

    private List<String> next(List<FileUpdate> changes, UserService unit) {
        List<String> changed = changes.stream()
                .filter(change -> change.verb() != FileUpdate.Verb.KEEP)
                .map(FileUpdate::purpose)
                .toList();
        if (changed.isEmpty()) {
            return List.of();
        }
        if (!apply.get() && !remove.get()) {
            return List.of("add --apply to make these changes");
        }
        String restart = "restart the agents";
        return changed.contains("service")
                ? List.of(restart, remove.get() ? unit.stop() : unit.start())
                : List.of(restart);
    }

    private static Path launcher(Context context) {
        return context.invocation()
                .host()
                .launcher()
                .orElseThrow(() -> PrecedentException.usage(
                        "Run setup through the precedent script, which is what the agents will start."));
    }

    /** Agents start a server in another folder, and some with few of the user's variables. */
    private static List<String> place(Context context, Settings settings) {
        Map<String, String> environment = context.invocation().environment();
        List<String> given = context.options().placeArguments();
        List<String> place = new ArrayList<>();
        if (context.options().namesHome()) {
            place.addAll(List.of("--home", settings.home().folder().toString()));
        }
        if (!given.isEmpty()
                || environment.containsKey("PRECEDENT_STORE")
                || environment.containsKey("XDG_DATA_HOME")) {
            place.addAll(List.of("--store", settings.store().toString()));
        }
        boolean moved = given.contains("--config")
                || environment.containsKey("PRECEDENT_CONFIG")
                || environment.containsKey("XDG_CONFIG_HOME");
        if (moved && Files.exists(settings.configuration())) {
            place.addAll(List.of("--config", settings.configuration().toString()));
        }
        return place;
    }
}
