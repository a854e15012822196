package dev.precedent.cli.setup;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Home;
import java.util.Map;
import java.util.TreeMap;

/** The variables that move the agents' folders. A server, hook or service would not inherit them. */
final class FolderVariables {
    private FolderVariables() {}

    /** Those that are set, with absolute paths. */
    static Map<String, String> of(Home home) {
        Map<String, String> values = new TreeMap<>();
        for (String name : Agents.FOLDER_VARIABLES) {
            String value = home.variables().getOrDefault(name, "");
            if (!value.isBlank()) {
                // The name of a database is relative to its agent's folder.
                values.put(
                        name,
                        name.endsWith("_DB") ? value : home.resolve(name, "").toString());
            }
        }
        return values;
    }
}
