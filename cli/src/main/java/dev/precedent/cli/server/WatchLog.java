package dev.precedent.cli.server;

import dev.precedent.cli.render.Printer;
import dev.precedent.cli.render.Style;
import dev.precedent.cli.render.SyncView;
import dev.precedent.indexer.ingest.watch.WatchListener;

/** Reports on stderr what the watcher does, and keeps the totals. A quiet log reports only failures. */
final class WatchLog {

    private final Printer printer;
    private final Style style;
    private final boolean quiet;
    private SyncTotals totals = new SyncTotals(0, 0, 0);

    WatchLog(Printer printer, Style style, boolean quiet) {
        this.printer = printer;
        this.style = style;
        this.quiet = quiet;
    }

    void started() {
        report("watching for new transcripts; Ctrl-C stops");
    }

    void report(String message) {
        if (!quiet) {
            notice(message);
        }
    }

    /** A listener that writes to this log, and runs {@code whenIdle} while the store is up to date. */
    WatchListener and(Runnable whenIdle) {
        return new WatchListener() {
            @Override
            public void synced(int files, long bytes, long entries) {
                totals = new SyncTotals(
                        totals.filesRead() + files, totals.bytesRead() + bytes, totals.entriesAdded() + entries);
                report(SyncView.text(files, bytes, entries));
            }

            @Override
            public void failed(String message) {
                WatchLog.this.failed(message);
            }

            @Override
            public void idle() {
                whenIdle.run();
            }
        };
    }

    void failed(String message) {
        notice(message + " Will try again.");
    }

    SyncTotals totals() {
        return totals;
    }

    private void notice(String message) {
        printer.notice(style.time(style.clock().instant()) + " " + message);
    }
}
