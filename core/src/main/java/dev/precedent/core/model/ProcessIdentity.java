package dev.precedent.core.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process id with its start time, since the system reuses ids.
 *
 * @param start {@code linux:TICKS}, with {@code @BOOT} if Precedent recorded it; {@code ms:EPOCH}; or {@code ps:} and what
 *     {@code ps -o lstart} prints, with single spaces
 */
public record ProcessIdentity(long pid, String start) {
    /** The start is empty if the process has ended. */
    public static ProcessIdentity of(long pid) {
        return new ProcessIdentity(
                pid,
                Files.exists(Path.of("/proc/self/stat"))
                        ? linuxStart(pid).orElse("")
                        : startInstant(pid)
                                .map(time -> "ms:" + time.toEpochMilli())
                                .orElse(""));
    }

    /** Takes the id and the start, with a space between them. */
    public static Optional<ProcessIdentity> parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9}) (.+)").matcher(text);
        return parts.matches()
                ? Optional.of(new ProcessIdentity(Long.parseLong(parts.group(1)), parts.group(2)))
                : Optional.empty();
    }

    public boolean isRunning() {
        if (start.startsWith("ps:")) {
            return startInstant(pid).filter(this::isPrintedStart).isPresent();
        }
        String now = of(pid).start;
        return !now.isEmpty() && (now.equals(start) || now.startsWith(start + "@"));
    }

    /** The handle of this very process, if it is running. The handle then guards against reuse of the id by itself. */
    public Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(handle -> isRunning());
    }

    private static Optional<String> linuxStart(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            // Of the fields after the program's name, 0 is the state (Z once it has ended) and 19 the start time.
            return fields[0].equals("Z")
                    ? Optional.empty()
                    : Optional.of("linux:" + fields[19] + "@"
                            + Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                                    .strip());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    private static Optional<Instant> startInstant(long pid) {
        return ProcessHandle.of(pid).flatMap(process -> process.info().startInstant());
    }

    private boolean isPrintedStart(Instant actual) {
        try {
            LocalDateTime printed = LocalDateTime.parse(
                    start.substring("ps:".length()),
                    DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss yyyy", Locale.ENGLISH));
            return Duration.between(printed.atZone(ZoneId.systemDefault()).toInstant(), actual)
                            .abs()
                            .toSeconds()
                    < 2;
        } catch (DateTimeException unreadable) {
            return false;
        }
    }

    @Override
    public String toString() {
        return pid + " " + start;
    }
}
