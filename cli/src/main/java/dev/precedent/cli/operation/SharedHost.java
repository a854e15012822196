package dev.precedent.cli.operation;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;

/**
 * Runs one query in a long-lived process, on that process's open index.
 *
 * @param own the process's own settings; a query for other history is declined
 */
public record SharedHost(SharedCache cache, Settings own, Deadline cancelled, boolean forShell) implements Host {
    @Override
    public boolean accepts(Operation<?> operation) {
        return operation.placement() != Operation.Placement.LOCAL;
    }

    @Override
    public Engine open(Settings settings) {
        if (!cache.serves(new Store(settings.store()))
                || !settings.configuration().equals(own.configuration())
                || !Agents.haveSameFolders(settings.home(), own.home())) {
            throw new OtherHistoryException();
        }
        return Engine.open(settings, cache);
    }
}
