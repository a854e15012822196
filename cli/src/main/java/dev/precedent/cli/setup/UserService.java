package dev.precedent.cli.setup;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code watch} at each login, through the system's own service manager. */
public sealed interface UserService permits SystemdUnit, LaunchdAgent, ScheduledTask {
    static UserService of(Home home, Platform platform) {
        return switch (platform) {
            case LINUX -> new SystemdUnit(home);
            case MACOS -> new LaunchdAgent(home);
            case WINDOWS -> new ScheduledTask(home);
        };
    }

    Path file();

    /** The file's text, which holds setup's marker. */
    String definition(List<String> command);

    /** The command that registers the service and starts it. */
    String startCommand();

    String stopCommand();

    /** Called when the file has been deleted. */
    default void disable() throws IOException {}
}
