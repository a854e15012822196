package dev.precedent.cli;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.cli.render.Printer;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;

/** The process's standard streams on Windows. */
final class WindowsStreams {
    private WindowsStreams() {}

    static Invocation.Streams standard() {
        return new Invocation.Streams(new Input(), new Output(), new FileOutputStream(FileDescriptor.err));
    }

    /** Never asks how much can be read at once, which fails for a pipe under Wine. */
    private static final class Input extends FilterInputStream {
        Input() {
            super(new FileInputStream(FileDescriptor.in));
        }

        @Override
        public int available() {
            return 0;
        }
    }

    /** Tells a closed pipe from a full disk without the error's text, which is in the user's language. */
    private static final class Output extends FileOutputStream {
        Output() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                super.write(bytes, offset, length);
            } catch (IOException e) {
                throw isFile() ? e : new IOException(Printer.BROKEN_PIPE, e);
            }
        }

        private boolean isFile() {
            try {
                getFD().sync();
                return true;
            } catch (IOException pipe) {
                return false;
            }
        }
    }
}
