package dev.precedent.core.agent.qwen;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.FolderSetting;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Describes Qwen Code. */
public final class QwenAgent extends Agent {
    private static final Adapter CHATS = new QwenAdapter();
    private static final Adapter OLD_CHATS = new OldChatAdapter();

    public QwenAgent() {
        super("Qwen Code", CHATS, OLD_CHATS);
    }

    static Path folder(Home home) {
        return home.resolve("QWEN_HOME", ".qwen");
    }

    @Override
    public List<Root> roots(Home home) {
        Path settings = folder(home);
        List<Root> roots = Root.of(
                CHATS,
                settings.resolve("projects"),
                home.resolve("QWEN_RUNTIME_DIR", settings).resolve("projects"));
        FolderSetting.read(settings.resolve("settings.json"), "runtimeOutputDir", home)
                .map(folder -> new Root(folder.resolve("projects"), CHATS))
                .filter(root -> !roots.contains(root))
                .ifPresent(roots::add);
        roots.add(new Root(settings.resolve("tmp"), OLD_CHATS));
        return roots;
    }

    @Override
    public List<String> resume(String id, String file) {
        return file.endsWith(".jsonl") ? List.of("qwen", "--resume", id) : List.of();
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new QwenConnector());
    }

    @Override
    public String sessionVariable() {
        return "QWEN_CODE_SESSION_ID";
    }
}
