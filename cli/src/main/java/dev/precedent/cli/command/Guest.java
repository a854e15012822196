package dev.precedent.cli.command;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.cache.SharedCache;
import dev.precedent.indexer.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs one command on the warmth of a process that stays, and collects what it prints.
 *
 * @param forShell whether its reader can run the commands that an answer suggests
 */
public record Guest(SharedCache sharedCache, Invocation own, Deadline cancelled, boolean forShell) implements Host {
    /** What a fresh process would have written, and its exit status. */
    public record Output(int status, ByteArrayOutputStream out, ByteArrayOutputStream err) {}

    /** Empty if the command must run in a process of its own. */
    public Optional<Output> run(
            List<String> arguments, Map<String, String> environment, Path workingFolder, boolean terminal) {
        // The JVM has read its time zone for good.
        if (!Objects.equals(environment.get("TZ"), own.environment().get("TZ")) || !Cli.isQuery(arguments)) {
            return Optional.empty();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation invocation = new Invocation(
                environment,
                workingFolder,
                own.clock(),
                new Invocation.Streams(InputStream.nullInputStream(), out, err),
                new Invocation.Terminals(false, terminal, false),
                this);
        try {
            return Optional.of(new Output(Cli.run(arguments, invocation), out, err));
        } catch (DeclinedException otherStore) {
            return Optional.empty();
        }
    }

    /** The same, in the surroundings of the process that stays. */
    public Optional<Output> run(List<String> arguments) {
        return run(arguments, own.environment(), own.workingFolder(), false);
    }

    @Override
    public void tidyHeap() {
        own.host().tidyHeap();
    }

    @Override
    public Engine open(Settings settings) {
        if (!sharedCache.serves(new Store(settings.store()))) {
            throw new DeclinedException();
        }
        return Engine.open(settings, sharedCache);
    }
}
