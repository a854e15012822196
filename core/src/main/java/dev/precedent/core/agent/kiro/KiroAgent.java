package dev.precedent.core.agent.kiro;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.List;

/** Describes Kiro. */
public final class KiroAgent extends Agent {
    private static final Adapter SESSIONS = new KiroAdapter();
    private static final Adapter DATABASE = new ConversationAdapter();
    private static final Adapter EDITOR = new EditorAdapter();

    public KiroAgent() {
        super("Kiro", SESSIONS, KiroAdapter.MESSAGE_LOGS, DATABASE, EDITOR);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Root> roots = Root.of(SESSIONS, home.resolve("KIRO_HOME", ".kiro").resolve("sessions"));
        for (Path data : List.of(home.data(), home.macData(), home.windowsData())) {
            roots.add(new Root(data.resolve("kiro-cli/data.sqlite3"), DATABASE));
        }
        for (Path user : Editors.userFolders(home, "Kiro")) {
            roots.add(new Root(user.resolve("globalStorage/kiro.kiroagent"), EDITOR));
        }
        roots.add(new Root(home.folder().resolve(".kiro-server/data/User/globalStorage/kiro.kiroagent"), EDITOR));
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.endsWith(id + ".jsonl") || file.endsWith(".sqlite3")
                ? List.of("kiro-cli", "chat", "--resume-id", id)
                : List.of();
    }
}
