package dev.precedent.core.agent.adapter;

import dev.precedent.core.text.json.Json;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Parses the timestamp formats that agents use. */
public final class Timestamps {
    private static final long MAX_SECOND = 253_402_300_799L;

    private Timestamps() {}

    /** An ISO 8601 time, UTC unless it has an offset, or seconds or milliseconds since 1970; null for anything else. */
    public static @Nullable Instant parse(Json value) {
        try {
            Instant time = value.isNumber() ? sinceEpoch(value.number()) : iso(value.text());
            return time != null && time.getEpochSecond() > 0 && time.getEpochSecond() < MAX_SECOND ? time : null;
        } catch (DateTimeException | NumberFormatException malformed) {
            return null;
        }
    }

    /** Converts a time since 1970 that was written as a string to a number. Anything else is returned as it is. */
    public static Json unquoted(Json value) {
        return value.text().matches("\\d{1,18}") ? Json.of(Long.valueOf(value.text())) : value;
    }

    private static Instant sinceEpoch(long number) {
        return number < 100_000_000_000L ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number);
    }

    /** Avoids the JDK's formatter, which is ten times slower, because this runs for every record. */
    private static @Nullable Instant iso(String text) {
        if (text.length() < 19 || text.charAt(4) != '-' || text.charAt(13) != ':') {
            return null;
        }
        int at = 19;
        int nanos = 0;
        if (at < text.length() && (text.charAt(at) == '.' || text.charAt(at) == ',')) {
            int scale = 100_000_000;
            for (at++; at < text.length() && Character.isDigit(text.charAt(at)); at++, scale /= 10) {
                nanos += Character.digit(text.charAt(at), 10) * scale;
            }
        }
        String zone = text.substring(at).strip();
        return LocalDateTime.of(
                        digits(text, 0, 4),
                        digits(text, 5, 7),
                        digits(text, 8, 10),
                        digits(text, 11, 13),
                        digits(text, 14, 16),
                        digits(text, 17, 19),
                        nanos)
                .toInstant(zone.isEmpty() || zone.equalsIgnoreCase("Z") ? ZoneOffset.UTC : ZoneOffset.of(zone));
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
