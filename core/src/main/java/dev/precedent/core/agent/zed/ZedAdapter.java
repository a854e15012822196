package dev.precedent.core.agent.zed;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.Event;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.agent.extract.Database;
import dev.precedent.core.agent.extract.DatabaseAdapter;
import dev.precedent.core.agent.extract.Row;
import dev.precedent.core.agent.extract.Rows;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;

/** Reads threads, each of which is one compressed value that is replaced when it is saved. Messages have no times. */
final class ZedAdapter extends DatabaseAdapter {
    private static final String TABLE = "threads";
    private static final String LAST_SAVE = "last save";
    private static final String FOLDERS = "folders";

    ZedAdapter() {
        super("zed", "thread", TABLE);
    }

    @Override
    protected boolean recognises(Sample sample) {
        return sample.hasColumn(TABLE, "data_type");
    }

    @Override
    protected void extract(Database database, RecordSink sink) throws IOException {
        String columns = database.columns(TABLE).stream()
                .filter(Set.of("summary", "updated_at", "created_at", "parent_id", "folder_paths")::contains)
                .collect(joining(", "));
        for (Json listed : database.rows(
                "select id, summary, updated_at, octet_length(data) as size from threads order by updated_at desc")) {
            String id = listed.text("id");
            if (sink.wants(source(id), listed.toString())) {
                Json row = database.rows("select " + columns + " from threads where id = ?", id).stream()
                        .findFirst()
                        .orElseThrow(() -> new IOException("the index of threads is damaged"));
                add(
                        source(id),
                        row,
                        Json.of(database.text("select data from threads where id = ?", id))
                                .decoded(),
                        sink);
            }
        }
    }

    private static void add(SourceName source, Json row, Json thread, RecordSink sink) {
        Json worktree = thread.get("initial_project_snapshot", "worktree_snapshots").items().stream()
                .findFirst()
                .orElse(Json.MISSING);
        Json header = row.only("summary", "created_at", "parent_id", "folder_paths")
                .with("worktree", worktree.get("worktree_path"))
                .with("git", worktree.get("git_state").only("remote_url", "current_branch"))
                .with("model", thread.get("model", "model"));
        Rows rows = new Rows(source, header, sink);
        if (!thread.get("messages").isArray()) {
            rows.addUnknown(thread);
        }
        // A message is known by the prompt before it, since Zed gives an old thread new ids when it saves it again.
        String turn = "";
        for (Json message : OldThreads.upgrade(thread.get("messages").items())) {
            turn = message.get("User").exists() ? Long.toHexString(Hashes.of(ZedMessages.prompt(message))) : turn;
            rows.add(Row.MESSAGE, turn, message);
        }
        if (!thread.get("messages").items().isEmpty()) {
            rows.add(
                    LAST_SAVE,
                    "",
                    thread.only("cumulative_token_usage", "request_token_usage")
                            .with("updated_at", row.get("updated_at")));
        }
        rows.finish();
    }

    @Override
    protected void read(Row row, AdapterState state, EventCollector events) {
        Json data = row.data();
        MessageEvents message = row.message(state, events);
        switch (row.kind()) {
            case Row.SESSION -> {
                events.title(data.text("summary").replaceFirst("^New Thread$", ""), Title.Origin.GENERATED);
                String folders = data.any("folder_paths", "worktree").text();
                state.set(FOLDERS, folders);
                events.project(folders.lines().findFirst().orElse(""));
                events.remote(data.get("git").text("remote_url"));
                events.onBranch(data.get("git").text("current_branch"));
                events.usingModel(data.text("model"));
                events.activeAt(data.get("created_at"));
                message.subagentOf(data.text("parent_id"));
            }
            case LAST_SAVE -> {
                events.activeAt(data.get("updated_at"));
                usage(row, events);
            }
            default -> new ZedMessages(row, state.get(FOLDERS).lines().toList(), message, events).read();
        }
    }

    /** Without a total, there is only the last request of each prompt. */
    private static void usage(Row row, EventCollector events) {
        Tokens total = tokens(row.data().get("cumulative_token_usage"));
        Json requests = row.data().get("request_token_usage");
        Tokens sum = Stream.concat(requests.fields().values().stream(), requests.items().stream())
                .map(ZedAdapter::tokens)
                .reduce(Tokens.NONE, Tokens::plus);
        if (total.total() + sum.total() > 0) {
            events.add(new Event.TokenUsage(row.key(), total.total() > 0 ? total : sum, null, "", false)
                    .as(total.total() > 0 ? Usage.Basis.WHOLE : Usage.Basis.PARTIAL));
        }
    }

    private static Tokens tokens(Json usage) {
        return new Tokens(
                usage.number("input_tokens"),
                usage.number("output_tokens"),
                usage.number("cache_read_input_tokens"),
                usage.number("cache_creation_input_tokens"),
                0);
    }
}
