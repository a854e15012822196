package dev.precedent.cli.ui;

import dev.precedent.core.model.Platform;
import java.io.IOException;
import java.util.Map;

/** Opens an address in the user's browser. */
public final class Browser {
    private Browser() {}

    /** Runs the program that {@code BROWSER} names, or else the system's own opener. False if that cannot be started. */
    public static boolean open(String address, Map<String, String> environment) {

        String chosen = environment.getOrDefault("BROWSER", "");
        String program = !chosen.isBlank()
                ? chosen
                : switch (Platform.current()) {
                    case LINUX -> "xdg-open";
                    case MACOS -> "open";
                    case WINDOWS -> "explorer";
                };
        try {
            new ProcessBuilder(program, address)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
            return true;
        } catch (IOException missing) {
            return false;
        }
    }
}
