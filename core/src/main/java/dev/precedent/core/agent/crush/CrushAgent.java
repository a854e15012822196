package dev.precedent.core.agent.crush;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.text.json.Json;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Describes Crush. */
public final class CrushAgent extends Agent {
    private static final Adapter ADAPTER = new CrushAdapter();

    public CrushAgent() {
        super("Crush", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Path> databases = new ArrayList<>();
        for (Path folder : List.of(
                home.resolve("CRUSH_GLOBAL_DATA", home.data().resolve("crush")),
                home.windowsData().resolve("crush"))) {
            for (Json project : JsonFiles.optional(folder.resolve("projects.json"))
                    .get("projects")
                    .items()) {
                File data =
                        new File(project.any("data_dir").or(Json.of(".crush")).text());
                File database =
                        new File(data.isAbsolute() ? data : new File(project.text("path"), data.getPath()), "crush.db");
                if (database.isAbsolute() && database.exists()) {
                    databases.add(database.toPath());
                }
            }
        }
        return Root.of(ADAPTER, databases);
    }

    @Override
    public List<Root> projectFiles() {
        return Root.of(ADAPTER, Path.of(".crush/crush.db"));
    }

    @Override
    public List<String> resume(String id, String file) {
        return List.of("crush", "--session", id);
    }
}
