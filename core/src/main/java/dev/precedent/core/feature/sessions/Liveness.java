package dev.precedent.core.feature.sessions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.SourceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The evidence that a session is running now. */
public enum Liveness implements Labelled {
    /** The process recorded in its transcript is running. */
    PROCESS,
    /** Its transcript records no process, but was written to recently. */
    RECENT_WRITES;

    public static final Duration RECENT = Duration.ofMinutes(5);

    /** Returns null if the session is not running. */
    static @Nullable Liveness of(Session session, Catalog catalog, Instant now) {
        List<String> processes = session.transcripts().stream()
                .flatMap(source -> source.facts().processes().values().stream())
                .toList();
        if (!processes.isEmpty()) {
            return processes.stream().anyMatch(Liveness::isRunning) ? PROCESS : null;
        }
        // A database file changes with any of its sessions, so its modification time is not used.
        FileStamp stamp = session.latest().name().format() == SourceName.Format.LINES
                ? catalog.stamp(session.latest().path())
                : null;
        Instant written = session.ended() != null || stamp == null ? session.ended() : stamp.modified();
        return session.latest().onDisk()
                        && written != null
                        && Duration.between(written, now).abs().compareTo(RECENT) < 0
                ? RECENT_WRITES
                : null;
    }

    /** The system reuses process ids, so the start time must match too. */
    private static boolean isRunning(String recorded) {
        Matcher parts = Pattern.compile("(\\d{1,9}) (linux|ps):(.+)").matcher(recorded);
        if (!parts.matches()) {
            return false;
        }
        try {
            if (parts.group(2).equals("linux")) {
                String stat = Files.readString(Path.of("/proc", parts.group(1), "stat"), ISO_8859_1);
                String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
                return !fields[0].equals("Z") && fields[19].equals(parts.group(3));
            }
            LocalDateTime started = LocalDateTime.parse(
                    parts.group(3), DateTimeFormatter.ofPattern("EEE MMM d HH:mm:ss yyyy", Locale.ENGLISH));
            return ProcessHandle.of(Long.parseLong(parts.group(1)))
                    .flatMap(process -> process.info().startInstant())
                    .filter(actual -> Duration.between(
                                            started.atZone(ZoneId.systemDefault())
                                                    .toInstant(),
                                            actual)
                                    .abs()
                                    .toSeconds()
                            < 2)
                    .isPresent();
        } catch (IOException | DateTimeException gone) {
            return false;
        }
    }
}
