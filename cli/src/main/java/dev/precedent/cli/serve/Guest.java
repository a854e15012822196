package dev.precedent.cli.serve;

import dev.precedent.cli.command.Cli;
import dev.precedent.cli.command.Host;
import dev.precedent.cli.command.Invocation;
import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.Precedent;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.warm.Resident;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;

/** Runs one query of another process on a watcher's warmth. */
record Guest(Resident resident, Invocation own, Deadline cancelled) implements Host {
    /** What a fresh process would have written, and its exit status. */
    record Outcome(int status, ByteArrayOutputStream out, ByteArrayOutputStream err) {}

    /** Empty if the command must run in a process of its own. */
    Optional<Outcome> run(Request request) {
        // The JVM has read its time zone for good.
        if (!Objects.equals(request.environment().get("TZ"), own.environment().get("TZ"))
                || !Cli.isQuery(request.arguments())) {
            return Optional.empty();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation invocation = new Invocation(
                request.environment(),
                request.workingFolder(),
                own.clock(),
                new Invocation.Streams(InputStream.nullInputStream(), out, err),
                new Invocation.Terminals(false, request.terminal(), false),
                this);
        try {
            return Optional.of(new Outcome(Cli.run(request.arguments(), invocation), out, err));
        } catch (DeclinedException otherStore) {
            return Optional.empty();
        }
    }

    @Override
    public void tidyHeap() {
        own.host().tidyHeap();
    }

    @Override
    public Precedent open(Settings settings) {
        if (!resident.serves(new Store(settings.store()))) {
            throw new DeclinedException();
        }
        return Precedent.open(settings, resident);
    }
}
