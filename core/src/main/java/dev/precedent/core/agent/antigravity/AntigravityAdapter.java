package dev.precedent.core.agent.antigravity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.JsonFiles;
import dev.precedent.core.agent.adapter.MessageEvents;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies a conversation's transcript, and finds its project. */
final class AntigravityAdapter implements Adapter {
    private static final String FULL = "transcript_full.jsonl";
    private static final String SHORT = "transcript.jsonl";
    private static final String LOGS = ".system_generated/logs";

    private static final int LINES_SEARCHED = 200;

    @Override
    public String agent() {
        return "antigravity";
    }

    @Override
    public boolean enters(Path folder) {
        return folder.toString().equals("conversations")
                || (folder.startsWith("brain")
                        && (folder.getNameCount() <= 2
                                || Path.of(LOGS).startsWith(folder.subpath(2, folder.getNameCount()))));
    }

    @Override
    public @Nullable SourceName identify(Path file) {
        boolean full = file.endsWith(LOGS + "/" + FULL);
        String id = FileNames.name(file, 3);
        return full || (file.endsWith(LOGS + "/" + SHORT) && !hasFullCopy(file))
                ? SourceName.transcript(agent(), (full ? "" : SourceName.ABRIDGED) + id, id, SourceName.Format.LINES)
                : null;
    }

    private static boolean hasFullCopy(Path file) {
        return file.endsWith(SHORT) && Files.exists(file.resolveSibling(FULL));
    }

    /** A conversation that is only in the binary store cannot be read, so it is reported. */
    @Override
    public boolean ignores(Path file) {
        Path logs = file.resolveSibling("../brain")
                .normalize()
                .resolve(FileNames.stem(FileNames.name(file, 0)))
                .resolve(LOGS);
        return !FileNames.name(file, 1).equals("conversations")
                || Files.exists(logs.resolve(SHORT))
                || Files.exists(logs.resolve(FULL));
    }

    @Override
    public @Nullable SourceName detect(Sample sample) {
        return sample.hasRecord(record -> record.get("step_index").exists()
                                && record.get("source").exists())
                        && !hasFullCopy(sample.file())
                ? sample.name(this, SourceName.Format.LINES)
                : null;
    }

    /** The workspace in the CLI's history, or else the folder of the first command outside Antigravity's own. */
    @Override
    public @Nullable String projectOf(Path file) throws IOException {
        Path history = file.resolveSibling("../../../../history.jsonl").normalize();
        String id = FileNames.name(file, 3);
        Stream<String> listed = (Files.isRegularFile(history) ? JsonFiles.text(history) : "")
                .lines()
                .filter(line -> line.contains(id))
                .map(line -> Json.of(line).decoded().text("workspace"));
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            Stream<String> used = lines.lines()
                    .limit(LINES_SEARCHED)
                    .flatMap(line -> Json.of(line).decoded().get("tool_calls").items().stream())
                    .map(call -> Step.decoded(call.get("args", "Cwd")).text());
            return Stream.concat(listed, used)
                    .filter(folder -> RecordedPaths.isAbsolute(folder) && !folder.contains(".gemini"))
                    .findFirst()
                    .orElse(null);
        }
    }

    @Override
    public void read(RawRecord record, AdapterState state, EventCollector events) {
        Json step = record.json();
        String id = record.source().session() + " "
                + step.get("step_index").or(Json.of(record.line())).text();
        new Step(id, step, new MessageEvents(id, state, events), state, events)
                .read(record.source().isAbridged());
    }
}
