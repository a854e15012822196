package dev.precedent.cli.render;

import dev.precedent.core.model.Deadline;
import dev.precedent.indexer.ingest.sync.Progress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows the progress of a long sync as a bar on a terminal, and otherwise as an occasional line. */
public final class ProgressLine implements Progress {
    private static final Duration BAR_DELAY = Duration.ofMillis(400);
    private static final Duration BAR_INTERVAL = Duration.ofMillis(100);
    private static final Duration LINE_DELAY = Duration.ofSeconds(10);
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(20);
    private static final int WIDTH = 24;

    private final Printer printer;
    private final boolean terminal;

    private @Nullable Deadline next;

    /** The length of the line on the terminal. */
    private int drawn;

    public ProgressLine(Printer printer, boolean terminal) {
        this.printer = printer;
        this.terminal = terminal;
    }

    @Override
    public synchronized void advanced(long bytesDone, long bytesTotal) {
        if (next == null) {
            next = Deadline.after(terminal ? BAR_DELAY : LINE_DELAY);
        } else if (next.passed()) {
            long total = Math.max(1, Math.max(bytesDone, bytesTotal));
            String amounts = Amounts.bytes(bytesDone) + " of " + Amounts.bytes(total);
            if (terminal) {
                int filled = (int) (WIDTH * bytesDone / total);
                draw("indexing [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + amounts);
            } else {
                printer.notice("precedent: indexing, " + amounts);
            }
            next = Deadline.after(terminal ? BAR_INTERVAL : LINE_INTERVAL);
        }
    }

    /** Overwrites with spaces, since not every console knows the sequence that clears a line. */
    private void draw(String line) {
        printer.prompt("\r" + line + " ".repeat(Math.max(0, drawn - line.length())) + (line.isEmpty() ? "\r" : ""));
        drawn = line.length();
    }

    @Override
    public synchronized void finished() {
        if (drawn > 0) {
            draw("");
        }
        next = null;
    }

    @Override
    public synchronized void notice(String message) {
        finished();
        printer.notice("precedent: " + message);
    }
}
