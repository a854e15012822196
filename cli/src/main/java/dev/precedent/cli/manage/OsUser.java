package dev.precedent.cli.manage;

import dev.precedent.core.agent.adapter.CommandWords;
import java.util.List;
import java.util.Map;

/** Runs a command as another user. */
record OsUser(String name, Surroundings surroundings) {
    private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** Asks for a password only on a terminal. */
    List<String> command(List<String> command, boolean interactive) {
        return new CommandWords(surroundings.program("sudo", "--os-user").toString())
                .when(!interactive, "-n")
                .add(List.of("-H", "-u", name, "--"))
                .add(command)
                .list();
    }

    /** The environment of sudo itself, so that no rule of its own can pass on the caller's. */
    Map<String, String> environment(boolean interactive) {
        String terminal = surroundings.context().invocation().environment().get("TERM");
        return interactive && terminal != null
                ? Map.of("PATH", SYSTEM_PATH, "TERM", terminal)
                : Map.of("PATH", SYSTEM_PATH);
    }
}
