package dev.precedent.indexer;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.redact.Gate;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.index.Snapshot;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.sync.Workspace;
import dev.precedent.indexer.warm.Fleeting;
import dev.precedent.indexer.warm.Resident;
import dev.precedent.indexer.warm.Warmth;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Runs each of the engine's operations in a workspace of its own, and turns what goes wrong into a message. */
record Operations(
        Settings settings,
        Configuration configuration,
        Store store,
        Gate gate,
        @Nullable Resident resident) {
    interface Work<T> {
        T run(Workspace workspace) throws IOException;
    }

    interface IndexWork<T> {
        T run(Workspace workspace, boolean distrustIndex) throws IOException;
    }

    /** Damage can show as any exception, so after one the index is checked, and the work is done again without it. */
    <T> T healing(IndexWork<T> work) {
        return explaining(workspace -> {
            try {
                return work.run(workspace, false);
            } catch (IOException | RuntimeException | AssertionError | InternalError e) {
                boolean understood =
                        e instanceof PrecedentException known && known.kind() != PrecedentException.Kind.INTERNAL;
                if (understood || e instanceof AccessDeniedException || !Snapshot.isDamaged(store)) {
                    throw e;
                }
                return work.run(workspace, true);
            }
        });
    }

    <T> T explaining(Work<T> work) {
        try (Fleeting fleeting = new Fleeting(store)) {
            store.requireCompatible();
            if (!store.exists()
                    && !Files.isDirectory(settings.home().folder())
                    && settings.home().variables().isEmpty()) {
                throw PrecedentException.usage("The home folder %s does not exist. Check --home."
                        .formatted(settings.home().folder()));
            }
            return work.run(workspace(resident == null ? fleeting : resident));
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            throw Failures.explain(e, store, gate);
        }
    }

    /** For work that lasts, and must follow changes to the file. */
    Operations withCurrentConfiguration() {
        return new Operations(
                settings,
                Configuration.read(settings.configuration(), settings.home().folder()),
                store,
                gate,
                resident);
    }

    Workspace workspace(Warmth warmth) {
        return new Workspace(store, settings.home(), configuration, settings.clock(), settings.progress(), warmth);
    }
}
