package dev.precedent.core.feature.managed;

import dev.precedent.core.feature.sessions.FieldPaths;
import dev.precedent.core.feature.sessions.SessionRecords;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.SessionLog;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.JsonRedactor;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Help(description = "Show a session's metadata and its wakes.", footer = """
        Examples:
          precedent meta review
          precedent meta review --field agent.name
          precedent meta review --field 'wakes[-1].exit_code'
        """)
public record MetaRequest(
        @Param(positional = true, required = true, label = "SESSION", help = "A name, a key, an id or a title.")
        String session,

        @Param(label = "PATH", help = "Print one value of the metadata, or of the JSON. Exits 1 if there is none.")
        @Nullable
        String field)
        implements QueryRequest<SessionMeta> {
    @Override
    public Filters filters() {
        return Filters.NONE.withSessions(List.of(session));
    }

    @Override
    public SessionMeta run(QueryContext context) throws IOException {
        Session found = context.history().sessions().requireAny(session);
        Optional<SessionLog> log = context.history().sessions().managed().logOf(found);
        SessionRecords records = new SessionRecords(context.history(), context.originals(), found);
        List<Metadata> meta = new ArrayList<>();
        // The closing quote leaves out the records that have only a longer name, such as "sessionId".
        records.forEach("session\"", (record, line) -> {
            if (record.get("type").is("session") && record.get("meta").isObject()) {
                meta.add(new Metadata(record.get("meta")));
            }
        });
        Map<String, SessionLog.Run> runs = new HashMap<>();
        log.ifPresent(one -> one.runs().forEach(run -> runs.put(run.wake().text("id"), run)));
        List<Json> wakes = new ArrayList<>();
        records.forEach("wake\"", (record, line) -> {
            if (record.get("type").is("wake")) {
                wakes.add(describe(record, runs.get(record.text("id"))));
            }
        });

        Redactor redactor = context.excerpts().redactor();
        Json header = log.map(SessionLog::header).orElse(Json.object(Map.of()));
        Json all = new JsonRedactor(redactor)
                .redact(header.only("name", "cwd", "system_prompt", "context", "copied_from")
                        .with("session", Json.of(found.id()))
                        .with("agent", Json.of(found.agent()))
                        .with("meta", Metadata.merged(meta))
                        .with("wakes", Json.array(wakes)));
        Json value = field == null ? Json.MISSING : at(all.get("meta"), field).or(at(all, field));
        return new SessionMeta(
                all.text("session"),
                found.key(),
                all.get("name").exists() ? all.text("name") : null,
                found.agent(),
                all.get("meta"),
                all.get("wakes").items(),
                all.without("name", "session", "agent", "meta", "wakes").fields(),
                value.exists() ? value : null,
                field == null || value.exists());
    }

    private static Json describe(Json wake, SessionLog.@Nullable Run run) {
        Map<String, Json> fields =
                new LinkedHashMap<>(wake.without("type", "id", "caller").fields());
        if (run != null) {
            fields.putAll(run.start().only("pid").fields());
            fields.putAll(run.exit().only("exit_code", "timed_out").fields());
        }
        return Json.object(fields);
    }

    /** The path may start with a dot, as in jq. */
    private static Json at(Json root, String path) {
        List<String> steps = FieldPaths.steps(path);
        Json value = root;
        for (String step : steps.size() > 1 && steps.getFirst().isEmpty() ? steps.subList(1, steps.size()) : steps) {
            value = FieldPaths.child(value, step);
        }
        return value;
    }
}
