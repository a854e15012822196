package dev.precedent.indexer;

import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.QueryContext;
import dev.precedent.indexer.admin.TranscriptFiles;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.sync.ExclusionPolicy;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Gives the commands that manage sessions the history, and the files that they may change. Every failure is a {@link PrecedentException}. */
public final class SessionManager {
    /** The newest history, with the logs and the agents' transcripts. Nothing in it is redacted. */
    public record View(QueryContext query, SessionLogs logs, TranscriptFiles files, ExclusionPolicy exclusions) {
        /** Throws for a folder whose transcripts are not read, since a session there could not be continued. */
        public void requireSynced(Path folder) {
            if (exclusions.excludes(folder.toString())) {
                throw PrecedentException.usage(
                        "The configuration excludes %s, so Precedent would not find the session's transcript."
                                .formatted(folder));
            }
        }

        public Sessions sessions() {
            return query.history().sessions();
        }
    }

    public interface Work<T> {
        T run(View view) throws IOException;
    }

    public interface LogWork<T> {
        T run(SessionLogs logs) throws IOException;
    }

    private final QueryRunner queries;
    private final Store store;
    private final Settings settings;

    SessionManager(QueryRunner queries, Store store, Settings settings) {
        this.queries = queries;
        this.store = store;
        this.settings = settings;
    }

    /** Syncs first. No other such work runs meanwhile, so what it finds still holds when it records something. */
    public <T> T exclusively(Work<T> work) {
        return queries.workspaces().withErrorMessages(workspace -> {
            try (StoreLock lock = StoreLock.acquire(store, StoreLock.Purpose.SESSIONS, notice -> {})) {
                if (!store.exists()) {
                    try (StoreLock writing = workspace.lock(StoreLock.Purpose.WRITE)) {
                        store.create();
                    }
                }
                return read(work);
            }
        });
    }

    /** Syncs first. */
    public <T> T read(Work<T> work) {
        return queries.workspaces().withErrorMessages(workspace -> {
            List<Path> scanned = workspace.discovery().roots().stream()
                    .map(Discovery.Place::path)
                    .toList();
            return queries.run(
                            Filters.NONE,
                            Settings.Freshness.THOROUGH,
                            context -> work.run(new View(
                                    context,
                                    new SessionLogs(store),
                                    new TranscriptFiles(
                                            context.history(), context.originals(), settings.home(), scanned),
                                    workspace.policy())))
                    .value();
        });
    }

    /** For work that needs no history. */
    public <T> T withLogs(LogWork<T> work) {
        return queries.workspaces().withErrorMessages(workspace -> work.run(new SessionLogs(store)));
    }
}
