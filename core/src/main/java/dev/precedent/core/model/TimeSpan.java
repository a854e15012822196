package dev.precedent.core.model;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The interval that a value of {@code --since} or {@code --until} stands for: whole days, or one millisecond.
 *
 * @param end exclusive
 */
public record TimeSpan(Instant start, Instant end) {
    private static final Pattern AGE =
            Pattern.compile("(\\d{1,6}) ?(min|h|d|w|mo|y|minute|hour|day|week|month|year)s?(?: ago)?");
    private static final Pattern PERIOD = Pattern.compile("(this|last)[ _-](week|month|year)");
    private static final Pattern DATE = Pattern.compile("(\\d{4})[-/.](\\d{1,2})(?:[-/.](\\d{1,2}))?");

    /** Parses a date, a month, an ISO time, a name such as {@code monday} or {@code last week}, or an age such as {@code 7d}. */
    public static TimeSpan parse(String text, Clock clock) {
        ZonedDateTime now = ZonedDateTime.now(clock);
        String value = text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        try {
            Matcher age = AGE.matcher(value);
            if (age.matches()) {
                return at(now.minus(Long.parseLong(age.group(1)), unit(age.group(2)))
                        .toInstant());
            }
            Matcher period = PERIOD.matcher(value);
            if (period.matches()) {
                ChronoUnit unit = unit(period.group(2));
                LocalDate first =
                        firstDay(now.toLocalDate(), unit).minus(period.group(1).equals("last") ? 1 : 0, unit);
                return days(first, unit, now.getZone());
            }
            if (value.matches("\\d{4}-w\\d\\d")) {
                return days(
                        LocalDate.parse(value.toUpperCase(Locale.ROOT) + "-1", DateTimeFormatter.ISO_WEEK_DATE),
                        ChronoUnit.WEEKS,
                        now.getZone());
            }
            Matcher date = DATE.matcher(value);
            if (date.matches()) {
                int day = Integer.parseInt(requireNonNullElse(date.group(3), "1"));
                return days(
                        LocalDate.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)), day),
                        date.group(3) == null ? ChronoUnit.MONTHS : ChronoUnit.DAYS,
                        now.getZone());
            }
            Optional<LocalDate> named = namedDay(value, now.toLocalDate());
            if (named.isPresent()) {
                return days(named.get(), ChronoUnit.DAYS, now.getZone());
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
                    "'%s' is not a time. Use a date (2026-06-01), a month (2026-08), an ISO time, today, yesterday, monday, last week, or an age: 30min, 24h, 7d, 2w, 3mo."
                            .formatted(text),
                    e);
        }
    }

    /** A weekday is the latest one, which may be today; with "last" it is before today. */
    private static Optional<LocalDate> namedDay(String value, LocalDate today) {
        if (value.equals("today") || value.equals("yesterday")) {
            return Optional.of(today.minusDays(value.equals("today") ? 0 : 1));
        }
        String name = value.replaceFirst("^last[ _-]", "").toUpperCase(Locale.ROOT);
        LocalDate latest = today.minusDays(name.length() < value.length() ? 1 : 0);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> name.length() >= 3 && day.name().startsWith(name))
                .findFirst()
                .map(day -> latest.with(TemporalAdjusters.previousOrSame(day)));
    }

    private static LocalDate firstDay(LocalDate today, ChronoUnit unit) {
        return unit == ChronoUnit.WEEKS
                ? today.with(DayOfWeek.MONDAY)
                : unit == ChronoUnit.MONTHS ? today.withDayOfMonth(1) : today.withDayOfYear(1);
    }

    private static TimeSpan days(LocalDate first, ChronoUnit length, ZoneId zone) {
        return new TimeSpan(
                first.atStartOfDay(zone).toInstant(),
                first.plus(1, length).atStartOfDay(zone).toInstant());
    }

    private static TimeSpan at(Instant instant) {
        Instant start = Instant.ofEpochMilli(instant.toEpochMilli());
        return new TimeSpan(start, start.plusMillis(1));
    }

    private static ChronoUnit unit(String suffix) {
        return switch (suffix) {
            case "min", "minute" -> ChronoUnit.MINUTES;
            case "h", "hour" -> ChronoUnit.HOURS;
            case "d", "day" -> ChronoUnit.DAYS;
            case "w", "week" -> ChronoUnit.WEEKS;
            case "mo", "month" -> ChronoUnit.MONTHS;
            default -> ChronoUnit.YEARS;
        };
    }
}
