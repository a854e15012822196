package dev.precedent.indexer;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.ingest.cache.PerCallCache;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.ingest.cache.StoreCache;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Runs each of the engine's operations in a workspace of its own, and turns what goes wrong into a message. */
record WorkspaceRunner(
        Settings settings,
        Configuration configuration,
        Store store,
        Redactor redactor,
        @Nullable SharedCache sharedCache) {
    interface Work<T> {
        T run(Workspace workspace) throws IOException;
    }

    interface IndexWork<T> {
        T run(Workspace workspace, boolean indexDamaged) throws IOException;
    }

    /** Damage can show as any exception, so after one the index is checked, and the work is done again without it. */
    <T> T withIndexRepair(IndexWork<T> work) {
        return withErrorMessages(workspace -> {
            try {
                return work.run(workspace, false);
            } catch (IOException | RuntimeException | AssertionError | InternalError e) {
                boolean understood =
                        e instanceof PrecedentException known && known.kind() != PrecedentException.Kind.INTERNAL;
                if (understood || e instanceof AccessDeniedException || !IndexSnapshot.isDamaged(store)) {
                    throw e;
                }
                return work.run(workspace, true);
            }
        });
    }

    <T> T withErrorMessages(Work<T> work) {
        try (PerCallCache perCall = new PerCallCache(store)) {
            store.requireCompatible();
            if (!store.exists()
                    && !Files.isDirectory(settings.home().folder())
                    && settings.home().variables().isEmpty()) {
                throw PrecedentException.usage("The home folder %s does not exist. Check --home."
                        .formatted(settings.home().folder()));
            }
            return work.run(workspace(sharedCache == null ? perCall : sharedCache));
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            throw ErrorTranslator.explain(e, store, redactor);
        }
    }

    /** For work that lasts, and must follow changes to the file. */
    WorkspaceRunner withCurrentConfiguration() {
        return new WorkspaceRunner(
                settings,
                Configuration.read(settings.configuration(), settings.home().folder()),
                store,
                redactor,
                sharedCache);
    }

    Workspace workspace(StoreCache cache) {
        return new Workspace(store, settings.home(), configuration, settings.clock(), settings.progress(), cache);
    }
}
