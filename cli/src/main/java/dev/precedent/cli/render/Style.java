package dev.precedent.cli.render;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The settings of text output, with helpers for colour, dates and times.
 *
 * @param clock gives the zone in which times are shown
 * @param location the flags that select the store and home, to append to suggested commands
 */
public record Style(boolean terminal, boolean colour, Clock clock, String location, boolean team) {
    public Style(boolean terminal, boolean colour, Clock clock, String location) {
        this(terminal, colour, clock, location, false);
    }

    /** The flags that a suggested command needs in order to see the same history. */
    public String flags() {
        return (team ? " --team" : "") + location;
    }

    /** Drops colour and the location flags, for tight budgets. */
    Style plain() {
        return new Style(terminal, false, clock, "", team);
    }

    public Style withoutColour() {
        return new Style(terminal, false, clock, location, team);
    }

    String match(String text) {
        return colour ? ansi("1;31", text) : "«" + text + "»";
    }

    String heading(String text) {
        return ansi("1", text);
    }

    String ref(String text) {
        return ansi("36", text);
    }

    String faint(String text) {
        return ansi("2", text);
    }

    private String ansi(String code, String text) {
        return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    public String date(@Nullable Instant time) {
        return time == null
                ? "undated"
                : LocalDate.ofInstant(time, clock.getZone()).toString();
    }

    public String time(@Nullable Instant time) {
        return time == null
                ? "--:--"
                : LocalTime.ofInstant(time, clock.getZone())
                        .truncatedTo(ChronoUnit.MINUTES)
                        .toString();
    }

    public String dateAndTime(@Nullable Instant time) {
        return date(time) + " " + time(time);
    }

    /** For the commands that follow a query which included the team. */
    public Style withTeam(boolean team) {
        return new Style(terminal, colour, clock, location, team);
    }
}
