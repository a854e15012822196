package dev.precedent.cli.process;

import dev.precedent.core.model.Platform;
import java.nio.file.Path;
import java.util.List;

/** The launcher script and its name for this build. Of two builds, the newer has the greater name. */
public record Launcher(Path script, String build) {
    /** Another run of Precedent, which may outlive this process and has its environment. */
    public ProcessBuilder process(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(script.toString());
        if (Platform.isWindows()) {
            builder.environment().put(WindowsArguments.VARIABLE, WindowsArguments.join(arguments));
            builder.environment().put(WindowsArguments.WORK_VARIABLE, "detached");
            builder.environment().remove(WindowsArguments.TYPED_VARIABLE);
        } else {
            builder.command().addAll(arguments);
        }
        return builder;
    }
}
