package dev.precedent.core.agent.adapter;

import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Finds the files that a patch changes. */
public final class Patches {
    private static final List<String> HEADERS =
            List.of("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ");

    private Patches() {}

    public static List<String> paths(String patch) {
        List<String> paths = new ArrayList<>();
        patch.lines().filter(line -> line.startsWith("*** ")).forEach(line -> {
            for (String header : HEADERS) {
                if (line.startsWith(header)) {
                    paths.add(line.substring(header.length()).strip());
                }
            }
        });
        return paths;
    }

    /** Reads the report of an applied patch, which is keyed by path. */
    public static List<String> paths(Json changes) {
        List<String> paths = new ArrayList<>();
        new TreeMap<>(changes.fields()).forEach((path, change) -> {
            paths.add(path);
            if (change.get("move_path").isString()) {
                paths.add(change.text("move_path"));
            }
        });
        return paths;
    }
}
