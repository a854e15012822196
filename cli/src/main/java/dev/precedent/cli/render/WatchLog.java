package dev.precedent.cli.render;

import dev.precedent.indexer.ingest.watch.WatchListener;
import java.util.function.Consumer;

/** Tells on stderr what a watcher does, and keeps the totals. */
public final class WatchLog implements WatchListener {
    private final Printer printer;
    private final Style style;
    private final Consumer<Boolean> tend;
    private long files;
    private long bytes;
    private long entries;

    /** The tender hears false at the start, and true whenever the watcher rests */
    public WatchLog(Printer printer, Style style, Consumer<Boolean> tend) {
        this.tend = tend;
        this.printer = printer;
        this.style = style;
    }

    @Override
    public void resting() {
        tend.accept(true);
    }

    @Override
    public void started() {
        tend.accept(false);
        log("watching for new transcripts; Ctrl-C stops");
    }

    @Override
    public void synced(int filesRead, long bytesRead, long entriesAdded) {
        files += filesRead;
        bytes += bytesRead;
        entries += entriesAdded;
        log(SyncView.text(filesRead, bytesRead, entriesAdded));
    }

    @Override
    public void troubled(String message) {
        log(message + " Will try again.");
    }

    public JsonObject json() {
        return SyncView.json(files, bytes, entries);
    }

    private void log(String message) {
        printer.notice(style.time(style.clock().instant()) + " " + message);
    }
}
