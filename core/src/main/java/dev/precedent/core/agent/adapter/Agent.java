package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.SourceName;
import java.util.List;
import java.util.Optional;

/** Describes one agent: where it keeps history, which adapters read that, and how to run and connect it. Thread-safe. */
public abstract class Agent {
    private final String name;
    private final String product;
    private final List<Adapter> adapters;

    /** @param adapters one for each format; the first reads the sources that no other {@linkplain Adapter#owns owns} */
    protected Agent(String product, Adapter... adapters) {
        this.name = adapters[0].agent();
        this.product = product;
        this.adapters = List.of(adapters);
    }

    /** The name that {@code --agent} takes. */
    public final String name() {
        return name;
    }

    /** The name that its maker gives it. */
    public final String product() {
        return product;
    }

    public final List<Adapter> adapters() {
        return adapters;
    }

    public final Adapter adapterFor(SourceName source) {
        for (Adapter adapter : adapters) {
            if (adapter.owns(source)) {
                return adapter;
            }
        }
        return adapters.getFirst();
    }

    /** The folders and files to scan. They need not exist. This runs for every query, so it must be cheap. */
    public abstract List<Root> roots(Home home);

    /** The files that it keeps in each project, by relative path. */
    public List<Root> projectFiles() {
        return List.of();
    }

    /** The command line that resumes a session; empty if there is none. */
    public List<String> resume(String id, String file) {
        return List.of();
    }

    /** Empty if Precedent cannot run its sessions. */
    public Optional<Runner> runner() {
        return Optional.empty();
    }

    /** The environment variable that passes the session id to child processes; empty if there is none. */
    public String sessionVariable() {
        return "";
    }

    /** Empty if {@code setup} cannot connect it. Queries do not call this. */
    public Optional<Connector> connector() {
        return Optional.empty();
    }
}
