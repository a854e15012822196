package dev.precedent.cli.export;

import dev.precedent.core.agent.snapshot.SnapshotRecords;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.text.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Writes sessions as a snapshot: JSON lines that Precedent can index again. */
record SnapshotWriter(Consumer<String> out) implements Exporter.Sink {
    @Override
    public void begin(int sessions, Coverage coverage) {
        out.accept(SnapshotRecords.HEADER + "\n");
    }

    @Override
    public void add(ExportedSession exported) {
        SessionSummary session = exported.session();
        SnapshotRecords records = new SnapshotRecords(session.key());
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("agent", Json.of(session.agent()));
        fields.put("id", Json.of(session.id()));
        fields.put("subagent", SnapshotRecords.text(exported.subagent().isEmpty() ? null : exported.subagent()));
        fields.put("kind", Json.of(session.kind().label()));
        fields.put("project", SnapshotRecords.text(session.project()));
        fields.put("title", SnapshotRecords.text(session.title()));
        fields.put("parent", SnapshotRecords.text(exported.parentId()));
        if (exported.steps().stream().allMatch(step -> step.entry().metadata().time() == null)) {
            fields.put("started", SnapshotRecords.text(session.started()));
            fields.put("ended", SnapshotRecords.text(session.ended()));
        }
        Consumer<String> lines = line -> out.accept(line + "\n");
        lines.accept(records.session(fields));
        for (Step step : exported.steps()) {
            boolean abandoned = exported.abandoned().contains(step.ref());
            lines.accept(records.entry(step.entry(), abandoned));
            step.results().forEach(result -> lines.accept(records.entry(result, abandoned)));
        }
        exported.usage().forEach(usage -> lines.accept(records.usage(usage)));
    }
}
