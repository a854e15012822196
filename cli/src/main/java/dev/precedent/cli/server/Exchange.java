package dev.precedent.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.cli.command.Guest;
import dev.precedent.cli.command.Invocation;
import dev.precedent.indexer.ingest.cache.SharedCache;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.net.ExtendedSocketOptions;

/** One connection: each side proves itself, the launcher sends a command, and gets all of its output or none. */
record Exchange(Socket socket, Address address, SharedCache sharedCache, Invocation own, ScheduledExecutorService timer)
        implements Runnable {
    private static final int PATIENCE_MILLIS = 2000;

    /** The launcher gives up on a watcher that is silent for 600 ms. */
    private static final int PULSE_MILLIS = 150;

    @Override
    public void run() {
        try (socket) {
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(acknowledgingAtOnce(socket.getInputStream()));
            byte[] knock = (address.knock() + "\n").getBytes(UTF_8);
            if (MessageDigest.isEqual(knock, in.readNBytes(knock.length))) {
                send(address.reply() + "\n");
                answer(Request.read(in));
            }
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException abandoned) {
            // The launcher has gone, or starts a JVM of its own when the connection ends.
            return;
        }
    }

    private void answer(Request request) throws IOException {
        AtomicBoolean gone = new AtomicBoolean();
        AtomicBoolean done = new AtomicBoolean();
        Future<?> pulse = timer.scheduleWithFixedDelay(
                () -> pulse(done, gone), PULSE_MILLIS, PULSE_MILLIS, TimeUnit.MILLISECONDS);
        Optional<Guest.Output> outcome;
        try {
            outcome = new Guest(sharedCache, own, gone::get, true)
                    .run(request.arguments(), request.environment(), request.workingFolder(), request.terminal());
        } finally {
            synchronized (socket) {
                done.set(true);
            }
            pulse.cancel(false);
        }
        if (outcome.isPresent()) {
            Guest.Output result = outcome.get();
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            all.writeBytes((result.status() + " " + result.err().size() + " "
                            + result.out().size() + "\n")
                    .getBytes(UTF_8));
            result.err().writeTo(all);
            result.out().writeTo(all);
            all.writeTo(socket.getOutputStream());
        }
    }

    private void pulse(AtomicBoolean done, AtomicBoolean gone) {
        synchronized (socket) {
            try {
                if (!done.get()) {
                    send("\n");
                }
            } catch (IOException e) {
                gone.set(true);
            }
        }
    }

    private void send(String line) throws IOException {
        socket.getOutputStream().write(line.getBytes(UTF_8));
    }

    /** Bash writes a request in pieces, and holds each back until the last is acknowledged, which Linux delays by 40 ms. */
    private InputStream acknowledgingAtOnce(InputStream in) {
        if (!socket.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK)) {
            return in;
        }
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
                return super.read(bytes, offset, length);
            }
        };
    }
}
