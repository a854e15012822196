package dev.precedent.cli.manage;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.process.Programs;
import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the programs, the folder and the environment that an agent runs with. */
record Surroundings(Context context) {
    /** Claude Code sets it for its commands, and takes it to mean that it has started itself. */
    private static final String NESTED = "CLAUDECODE";

    Path program(String name, String purpose) {
        return Programs.find(name, context.invocation().environment())
                .orElseThrow(() -> new PrecedentException(
                        PrecedentException.Kind.CONFIGURATION,
                        "%s needs the program %s, which is not on the PATH. Install it.".formatted(purpose, name)));
    }

    /** The command with its program's full path. */
    List<String> located(List<String> command, Agent agent) {
        String program =
                program(command.getFirst(), "Running " + agent.product()).toString();
        List<String> located =
                Stream.concat(Stream.of(program), command.stream().skip(1)).toList();
        if (Platform.isWindows() && !program.endsWith(".exe")) {
            Programs.requireSafeForBatch(located, "Leave that out, or install the agent as an .exe.");
        }
        return located;
    }

    Path folder(@Nullable String recorded) {
        if (recorded == null) {
            return context.invocation().workingFolder();
        }
        if (!new File(recorded).isAbsolute() || !new File(recorded).isDirectory()) {
            throw PrecedentException.notFound(
                    "The session's folder %s is gone. Make it again, or go on elsewhere with precedent copy --cwd."
                            .formatted(recorded));
        }
        return Path.of(recorded);
    }

    /** The caller's, without the marks of an agent that it may be. With {@code --home}, the agent gets that home too. */
    Map<String, String> environment(Path folder) {
        Map<String, String> environment = new HashMap<>(context.invocation().environment());
        Agents.sessionVariables().forEach(environment::remove);
        environment.remove(NESTED);
        environment.put("PWD", folder.toString());
        if (context.options().home() != null) {
            Agents.FOLDER_VARIABLES.forEach(environment::remove);
            environment.put(Home.variable(), context.settings().home().folder().toString());
        }
        return environment;
    }
}
