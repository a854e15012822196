package dev.precedent.core.index;

import static java.util.stream.Collectors.toMap;

import dev.precedent.core.agent.adapter.MachineText;
import dev.precedent.core.agent.adapter.Timestamps;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Precedent has recorded of a session that it manages: one JSON record a line, in the format of docs/store.md.
 * Its text is not redacted.
 *
 * @param records the first is the header
 */
public record SessionLog(String file, List<Json> records) {
    /**
     * One process of the agent.
     *
     * @param exit missing until its end has been recorded
     */
    public record Run(Json wake, Json start, Json exit) {
        private static final int FIRST_SIGNAL_STATUS = 129;

        public ProcessIdentity process() {
            return new ProcessIdentity(start.number("pid"), start.text("pid_start_time"));
        }

        public boolean isLive() {
            return !exit.exists() && process().isRunning();
        }

        /** Whether it exited with an error, as when it could not start, and was not ended from outside. */
        public boolean failedByItself() {
            long status = exit.number("exit_code");
            return status > 0
                    && status < FIRST_SIGNAL_STATUS
                    && !exit.get("timed_out").isTrue();
        }

        public @Nullable String osUser() {
            return text(wake, "os_user");
        }
    }

    /** Skips a line that a crash has cut short. Empty if there is no header. */
    public static Optional<SessionLog> parse(String file, String text) {
        List<Json> records =
                text.lines().flatMap(line -> JsonReader.parse(line).stream()).toList();
        return !records.isEmpty()
                        && records.getFirst().get("type").is("session")
                        && !records.getFirst().text("id").isEmpty()
                ? Optional.of(new SessionLog(file, records))
                : Optional.empty();
    }

    public Json header() {
        return records.getFirst();
    }

    public String agent() {
        return header().text("agent");
    }

    /** The id that Precedent chose, or that the session had when it was first woken. */
    public String id() {
        return header().text("id");
    }

    /** The agent's own id, if that is known, and else {@link #id}. */
    public String agentId() {
        return ofType("identity")
                .map(record -> record.text("session"))
                .findFirst()
                .orElse(id());
    }

    /** Names the log's file, and the session until it has a transcript. */
    public SourceKey key() {
        return SourceKey.of(sourceName(), 0);
    }

    SourceName sourceName() {
        return SourceName.transcript(agent(), "log:" + id(), id(), SourceName.Format.LINES);
    }

    public @Nullable String name() {
        return text(header(), "name");
    }

    public @Nullable String folder() {
        return text(header(), "cwd");
    }

    public @Nullable String systemPrompt() {
        return text(header(), "system_prompt");
    }

    public @Nullable String context() {
        return text(header(), "context");
    }

    /** The text by which a transcript shows that it got this log's context, and so that it belongs to this log. */
    public String marker() {
        return MachineText.CONTEXT_MARKER + markerWord();
    }

    /** One word, so that the index can find it. */
    String markerWord() {
        return "s" + id().replace("-", "").toLowerCase(Locale.ROOT);
    }

    public Stream<Json> ofType(String type) {
        return records.stream().filter(record -> record.get("type").is(type));
    }

    /** Oldest first. */
    public List<Run> runs() {
        Map<String, Json> wakes = byField("wake", "id");
        Map<String, Json> exits = byField("process_exit", "wake");
        return ofType("process_start")
                .map(start -> new Run(
                        wakes.getOrDefault(start.text("wake"), Json.MISSING),
                        start,
                        exits.getOrDefault(start.text("wake"), Json.MISSING)))
                .toList();
    }

    /** Whether a wake is still about to start its process. */
    public boolean isStarting() {
        Set<String> started = byField("process_start", "wake").keySet();
        return ofType("wake")
                .anyMatch(wake -> !started.contains(wake.text("id"))
                        && ProcessIdentity.parse(wake.text("caller"))
                                .filter(ProcessIdentity::isRunning)
                                .isPresent());
    }

    public static @Nullable Instant timeOf(Json record) {
        return Timestamps.parse(record.get("time"));
    }

    private Map<String, Json> byField(String type, String field) {
        return ofType(type).collect(toMap(record -> record.text(field), record -> record, (first, later) -> first));
    }

    private static @Nullable String text(Json record, String field) {
        return record.get(field).isString() ? record.text(field) : null;
    }
}
