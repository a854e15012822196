package dev.precedent.core.agent.cursor;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Markup;
import dev.precedent.core.agent.adapter.MessageEvents;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Separates the words of a conversation from what Cursor puts around them. */
final class TranscriptText {
    private static final Pattern TIME = Pattern.compile(
            "<timestamp>\\w+, (\\w{3})\\w* (\\d+, \\d{4}, \\d+:\\d\\d)\\W+([AP]M) \\(UTC([+-]\\d+)?(?::(\\d\\d))?\\)");
    private static final DateTimeFormatter LOCAL_TIME =
            DateTimeFormatter.ofPattern("MMM d, uuuu, h:mm a", Locale.ENGLISH);

    private static final String PROJECT = "Workspace Path: ";
    private static final String[] TAGS = {
        "user_info",
        "timestamp",
        "attached_files",
        "image_files",
        "rules",
        "git_status",
        "project_layout",
        "agent_skills",
        "agent_transcripts",
        "open_and_recently_viewed_files",
        "manually_attached_skills",
        "external_links"
    };
    /** What Cursor sends as the user when a background task ends. */
    private static final List<String> FOLLOW_UPS =
            List.of("Briefly inform the user about the task result", "Perform any necessary follow-up actions");

    private TranscriptText() {}

    /** Adds a prompt as it was sent to the model. */
    static void prompt(String text, MessageEvents message, EventCollector events) {
        time(text).ifPresent(events::at);
        Markup.inside(text, "user_info")
                .lines()
                .filter(line -> line.startsWith(PROJECT))
                .forEach(line -> events.project(Markup.after(line, PROJECT)));
        if (isFollowUp(text) || (Markup.opensWith(text, "user_info") && !text.contains("<user_query>"))) {
            events.injected(text);
        } else {
            message.promptInside("user_query", text, TAGS);
        }
    }

    /** Adds a prompt as the editor shows it. */
    static void typed(String text, MessageEvents message, EventCollector events) {
        if (isFollowUp(text) || Markup.opensWith(text, "system_notification")) {
            events.injected(text);
        } else {
            message.prompt(text);
        }
    }

    /** Only the editor flags these, and the copies of a chat must agree on its prompts. */
    private static boolean isFollowUp(String text) {
        return MachineText.opensWith(Markup.after(text, "<user_query>"), FOLLOW_UPS);
    }

    static String reply(String text) {
        return text.replaceAll("(?m)^\\[REDACTED]$", "");
    }

    private static Optional<Instant> time(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.find()) {
            return Optional.empty();
        }
        try {
            String hours = requireNonNullElse(time.group(4), "+0");
            int minutes = Integer.parseInt(hours.charAt(0) + requireNonNullElse(time.group(5), "0"));
            return Optional.of(
                    LocalDateTime.parse(String.join(" ", time.group(1), time.group(2), time.group(3)), LOCAL_TIME)
                            .toInstant(ZoneOffset.ofHoursMinutes(Integer.parseInt(hours), minutes)));
        } catch (DateTimeException | NumberFormatException malformed) {
            return Optional.empty();
        }
    }
}
