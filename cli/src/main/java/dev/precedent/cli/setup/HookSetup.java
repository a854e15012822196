package dev.precedent.cli.setup;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.connection.HookEvent;
import dev.precedent.core.agent.connection.Hooks;
import dev.precedent.core.model.Platform;
import dev.precedent.core.text.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Makes the edit that has an agent run the hook.
 *
 * @param command the launcher, {@code hook}, the agent's name and the location flags
 * @param environment the variables that the hook needs, since some agents pass on few of theirs
 */
record HookSetup(LauncherCommand command, Map<String, String> environment) {
    /** A second more than the hook allows itself. */
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    FileEdit edit(Hooks.Format format) {
        return switch (format) {
            case Hooks.Groups groups ->
                new HookEntries(
                        groups.events(),
                        command.with(groups.flags()).hookLine(environment, groups.silence()),
                        isWindows() && groups.namesShell() ? "powershell" : "",
                        groups.timeoutUnit().convert(TIMEOUT));
            case Hooks.Handlers handlers -> new WholeFile(file(handlers));
            case Hooks.Plugin plugin -> new WholeFile(plugin(plugin.resource()));
        };
    }

    private String file(Hooks.Handlers handlers) {
        return handlers.events().stream()
                .map(event -> "    \"%s\": [%s]".formatted(event.name(), handler(event, handlers.silence())))
                .collect(joining(",\n", "{\n  \"version\": 1,\n  \"hooks\": {\n", "\n  }\n}\n"));
    }

    private String handler(HookEvent event, String silence) {
        return HookEntries.entry(
                event,
                "\"type\": \"command\", \"%s\": %s, \"timeoutSec\": %s"
                        .formatted(
                                isWindows() ? "powershell" : "bash",
                                Json.of(command.with(List.of(event.name())).hookLine(environment, silence)),
                                TIMEOUT.toSeconds()));
    }

    /** The shared module takes the place of its import, since an agent loads every file and export as a plugin. */
    private String plugin(String name) {
        Map<String, Json> variables = new TreeMap<>();
        environment.forEach((variable, value) -> variables.put(variable, Json.of(value)));
        String shared = Resources.text("recall.js")
                .replace("\nexport ", "\n")
                .replace("environment = {}", "environment = " + Json.object(variables))
                .replace(
                        "command = []",
                        "command = "
                                + Json.array(
                                        command.program().stream().map(Json::of).toList()));
        return "// " + WholeFile.NOTICE + "\n"
                + Resources.text(name).replace("import { quietly, recall } from \"./recall.js\";\n", shared);
    }

    private boolean isWindows() {
        return command.platform() == Platform.WINDOWS;
    }
}
