package dev.precedent.core.agent.cursor;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Describes Cursor. */
public final class CursorAgent extends Agent {
    private static final Adapter TRANSCRIPTS = new TranscriptAdapter();
    private static final Adapter EDITOR = new EditorAdapter();
    private static final Adapter CLI = new CliAdapter();

    public CursorAgent() {
        super("Cursor", TRANSCRIPTS, EDITOR, CLI);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Root> roots = new ArrayList<>();
        for (Path user : Editors.userFolders(home, "Cursor")) {
            roots.addAll(Root.of(EDITOR, user.resolve("globalStorage/state.vscdb"), user.resolve("workspaceStorage")));
        }
        for (Path folder : new LinkedHashSet<>(List.of(
                home.resolve("CURSOR_DATA_DIR", ".cursor"),
                home.resolve("CURSOR_CONFIG_DIR", ".cursor"),
                home.xdgSettings().resolve("cursor")))) {
            roots.add(new Root(folder.resolve("projects"), TRANSCRIPTS));
            roots.add(new Root(folder.resolve("chats"), CLI));
        }
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.endsWith(CliAdapter.DATABASE) ? List.of("cursor-agent", "--resume", id) : List.of();
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CursorConnector());
    }
}
