package dev.precedent.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.PrecedentException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes results to one stream and notices to the other, as UTF-8 in any locale. */
public final class Printer {
    /** The text of the error that a write to a closed pipe gives. */
    public static final String BROKEN_PIPE = "Broken pipe";

    private final OutputStream out;
    private final OutputStream err;

    /** Signals that the reader closed the pipe, as {@code | head} does. That is not an error. */
    public static final class ClosedException extends RuntimeException {}

    public Printer(OutputStream out, OutputStream err) {
        this.out = new BufferedOutputStream(out, 1 << 15);
        this.err = err;
    }

    public void line(String text) {
        text(text + "\n");
    }

    public void text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        bytes(bytes, 0, bytes.length);
    }

    public void bytes(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Ignores write failures, so that reporting an error cannot raise another. */
    public void textUnlessClosed(String text) {
        writeQuietly(out, text);
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void notice(String text) {
        prompt(text + "\n");
    }

    public void prompt(String text) {
        writeQuietly(err, text);
    }

    private static void writeQuietly(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(UTF_8));
            stream.flush();
        } catch (IOException ignored) {
            return;
        }
    }

    private static RuntimeException failure(IOException e) {
        return String.valueOf(e.getMessage()).contains(BROKEN_PIPE)
                ? new ClosedException()
                : new PrecedentException(
                        PrecedentException.Kind.IO, "Cannot write the output: %s.".formatted(e.getMessage()), e);
    }
}
