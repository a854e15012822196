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

/** Runs each engine operation in its own workspace, and translates its failures. */
record WorkspaceRunner(
        Settings settings,
        Configuration configuration,
        Store store,
        Redactor redactor,
        @Nullable SharedCache sharedCache) {
    interface Operation<T> {
        T run(Workspace workspace) throws IOException;
    }

    interface IndexOperation<T> {
        T run(Workspace workspace, boolean indexDamaged) throws IOException;
    }

    /** Corruption can cause any exception, so a failure triggers an index check, and a retry if it is damaged. */
    <T> T withIndexRepair(IndexOperation<T> operation) {
        return withErrorMessages(workspace -> {
            try {
                return operation.run(workspace, false);
            } catch (IOException | RuntimeException | AssertionError | InternalError e) {
                boolean expected =
                        e instanceof PrecedentException known && known.kind() != PrecedentException.Kind.INTERNAL;
                if (expected || e instanceof AccessDeniedException || !IndexSnapshot.isDamaged(store)) {
                    throw e;
                }
                return operation.run(workspace, true);
            }
        });
    }

    <T> T withErrorMessages(Operation<T> operation) {
        try (PerCallCache perCall = new PerCallCache(store)) {
            store.requireCompatible();
            if (!store.exists()
                    && !Files.isDirectory(settings.home().folder())
                    && settings.home().variables().isEmpty()) {
                throw PrecedentException.usage("The home folder %s does not exist. Check --home."
                        .formatted(settings.home().folder()));
            }
            return operation.run(workspace(sharedCache == null ? perCall : sharedCache));
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            throw ErrorTranslator.translate(e, store, redactor);
        }
    }

    /** Rereads the configuration file, for long-running operations. */
    WorkspaceRunner withCurrentConfiguration() {
        return new WorkspaceRunner(settings, settings.readConfiguration(), store, redactor, sharedCache);
    }

    Workspace workspace(StoreCache cache) {
        return new Workspace(store, settings.home(), configuration, settings.clock(), settings.progress(), cache);
    }
}
