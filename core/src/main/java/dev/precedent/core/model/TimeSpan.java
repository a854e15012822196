package dev.precedent.core.model;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The interval that a value of {@code --since} or {@code --until} stands for: a whole day, or one millisecond.
 *
 * @param end exclusive
 */
public record TimeSpan(Instant start, Instant end) {
    /** Parses a date, an ISO time, {@code today}, {@code yesterday} or an age such as {@code 7d}. */
    public static TimeSpan parse(String text, Clock clock) {
        ZonedDateTime now = ZonedDateTime.now(clock);
        String value = text.strip().toLowerCase(Locale.ROOT);
        try {
            Matcher age = Pattern.compile("(\\d{1,6}) ?(min|h|d|w|mo|y)").matcher(value);
            if (age.matches()) {
                return at(now.minus(Long.parseLong(age.group(1)), unit(age.group(2)))
                        .toInstant());
            }
            if (value.equals("today") || value.equals("yesterday")) {
                return day(now.toLocalDate().minusDays(value.equals("today") ? 0 : 1), now.getZone());
            }
            if (value.length() <= "2026-06-01".length()) {
                return day(LocalDate.parse(value), now.getZone());
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    value.toUpperCase(Locale.ROOT).replace(' ', 'T'), ZonedDateTime::from, LocalDateTime::from);
            return at(
                    time instanceof LocalDateTime local
                            ? local.atZone(now.getZone()).toInstant()
                            : Instant.from(time));
        } catch (DateTimeException | ArithmeticException e) {
            throw new PrecedentException(
                    PrecedentException.Kind.USAGE,
                    "'%s' is not a time. Use a date (2026-06-01), an ISO time, today, yesterday, or an age: 30min, 24h, 7d, 2w, 3mo."
                            .formatted(text),
                    e);
        }
    }

    private static TimeSpan day(LocalDate date, ZoneId zone) {
        return new TimeSpan(
                date.atStartOfDay(zone).toInstant(),
                date.plusDays(1).atStartOfDay(zone).toInstant());
    }

    private static TimeSpan at(Instant instant) {
        Instant start = Instant.ofEpochMilli(instant.toEpochMilli());
        return new TimeSpan(start, start.plusMillis(1));
    }

    private static ChronoUnit unit(String suffix) {
        return switch (suffix) {
            case "min" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            case "w" -> ChronoUnit.WEEKS;
            case "mo" -> ChronoUnit.MONTHS;
            default -> ChronoUnit.YEARS;
        };
    }
}
