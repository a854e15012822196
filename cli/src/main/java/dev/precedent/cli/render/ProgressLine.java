package dev.precedent.cli.render;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.ingest.sync.Progress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows the progress of a long sync on one line of a terminal. Without a terminal it prints only notices. */
public final class ProgressLine implements Progress {
    private static final Duration INITIAL_DELAY = Duration.ofMillis(400);
    private static final Duration REDRAW_INTERVAL = Duration.ofMillis(100);
    private static final int WIDTH = 24;
    private static final String CLEAR = "\r\033[K";

    private final Printer printer;
    private final boolean terminal;

    private @Nullable Deadline next;
    private boolean drawn;

    public ProgressLine(Printer printer, boolean terminal) {
        this.printer = printer;
        this.terminal = terminal;
    }

    @Override
    public synchronized void advanced(long bytesDone, long bytesTotal) {

        if (next == null) {
            next = Deadline.after(INITIAL_DELAY);
        } else if (terminal && next.passed()) {
            long total = Math.max(1, Math.max(bytesDone, bytesTotal));
            int filled = (int) (WIDTH * bytesDone / total);
            printer.prompt(CLEAR + "indexing [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] "
                    + Amounts.bytes(bytesDone) + " of " + Amounts.bytes(total));
            drawn = true;
            next = Deadline.after(REDRAW_INTERVAL);
        }
    }

    @Override
    public synchronized void finished() {
        if (drawn) {
            printer.prompt(CLEAR);
        }
        drawn = false;
        next = null;
    }

    @Override
    public synchronized void notice(String message) {
        finished();
        printer.notice("precedent: " + message);
    }
}
