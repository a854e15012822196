package dev.precedent.core.feature.search.query;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the day or month that a query names, in English or as an ISO date. */
public final class NamedDates {
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final String MONTH = "(" + String.join("|", MONTHS) + ")";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";

    /**
     * A day or month in UTC. Matches may be one day early, which allows for time zones.
     *
     * @param year 0 for any year
     * @param day 0 for a whole month
     */
    public record Period(int year, int month, int day) {
        /** Includes the following week, since events are often discussed afterwards. */
        public boolean contains(long epochMillis) {
            return isWithin(epochMillis, 7);
        }

        /** Whether a day is named and the time is at most two days after it. */
        public boolean isNearDay(long epochMillis) {
            return day > 0 && isWithin(epochMillis, 2);
        }

        private boolean isWithin(long epochMillis, int daysAfter) {
            LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(epochMillis, 86_400_000L));
            YearMonth named = YearMonth.of(year == 0 ? date.getYear() : year, month);
            LocalDate first = named.atDay(Math.clamp(day, 1, named.lengthOfMonth()));
            LocalDate last = day == 0 ? named.atEndOfMonth() : first;
            return !date.isBefore(first.minusDays(1)) && !date.isAfter(last.plusDays(daysAfter));
        }
    }

    private NamedDates() {}

    public static Optional<Period> in(String query) {
        String text = query.toLowerCase(Locale.ROOT);
        Matcher iso = text.contains("20")
                ? Pattern.compile("\\b(20\\d\\d)-(0[1-9]|1[0-2])(?:-(\\d\\d))?\\b")
                        .matcher(text)
                : null;
        if (iso != null && iso.find()) {
            return Optional.of(new Period(number(iso.group(1)), number(iso.group(2)), number(iso.group(3))));
        }
        if (MONTHS.stream().noneMatch(text::contains)) {
            return Optional.empty();
        }
        Matcher english = Pattern.compile("\\b(in |since |during |of )?(?:" + DAY + " (?:of )?)?" + MONTH + "\\b(?: "
                        + DAY + "\\b)?(?:,? (\\d{4}))?")
                .matcher(text);
        while (english.find()) {
            int day = number(english.group(2)) + number(english.group(4));
            // Alone, "may" and "march" are ordinary words.
            if (english.group(1) != null || day > 0 || english.group(5) != null) {
                return Optional.of(new Period(number(english.group(5)), MONTHS.indexOf(english.group(3)) + 1, day));
            }
        }
        return Optional.empty();
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
