package dev.precedent.core.agent.vscode;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Connector;
import dev.precedent.core.agent.adapter.Editors;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes VS Code Copilot Chat. */
public final class VsCodeAgent extends Agent {
    private static final Adapter ADAPTER = new VsCodeAdapter();

    public VsCodeAgent() {
        super("VS Code Copilot Chat", ADAPTER);
    }

    @Override
    public List<Root> roots(Home home) {
        List<Root> roots = new ArrayList<>();
        for (Path user : Editors.userFolders(home)) {
            roots.addAll(Root.of(
                    ADAPTER,
                    user.resolve("workspaceStorage"),
                    user.resolve("globalStorage").resolve(VsCodeAdapter.WITHOUT_FOLDER)));
        }
        return roots;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new VsCodeConnector());
    }
}
