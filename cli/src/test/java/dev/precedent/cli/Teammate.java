package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.Engine;
import dev.precedent.indexer.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A member of a team, with a home folder, a store and a configuration of their own. */
final class Teammate extends WrittenHistory {
    private final String name;
    private final String index;
    Map<String, String> environment = Map.of();

    Teammate(Path parent, String name, String index) throws IOException {
        this.name = name;
        this.index = index;
        folder = parent.resolve(name);
        // So that two members' transcripts have different names and times.
        sessions = name.charAt(0) * 100;
        seconds = name.charAt(0) * 10_000;
        Files.createDirectories(folder.resolve("home"));
    }

    void configure(String address, String... lines) throws IOException {
        write(
                "home/.config/precedent/config",
                "team.url = %s\nteam.name = %s\nteam.index = %s\n%s\n"
                        .formatted(address, name, index, String.join("\n", lines)));
    }

    Terminal terminal() {
        return new Terminal(folder.resolve("home"), folder.resolve("store"));
    }

    @Override
    Terminal.Result run(String... arguments) {
        return terminal().run(environment, Invocation.Terminals.NONE, "", arguments);
    }

    Json ask(String... arguments) {
        Terminal.Result result =
                run(Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray(String[]::new));
        assertThat(result.status()).as(result.toString()).isLessThan(2);
        return result.json();
    }

    Json publish() {
        return ask("team", "publish");
    }

    /** Does what a running server does after a sync. */
    void keepUp() {
        Engine.open(Settings.builder(Map.of(), folder)
                        .home(terminal().home())
                        .store(terminal().store())
                        .build())
                .team()
                .keepUp(false, Deadline.never());
    }

    List<Json> hits(String... arguments) {
        return ask(Stream.concat(Stream.of("search", "--team"), Stream.of(arguments))
                        .toArray(String[]::new))
                .get("hits")
                .items();
    }

    List<String> found(String... arguments) {
        return hits(arguments).stream()
                .map(hit -> hit.text("owner") + ": " + hit.text("text"))
                .toList();
    }

    String keyOf(String words) {
        return ask("search", words).get("hits").items().getFirst().text("session_key");
    }

    Path lastTranscript() {
        return folder.resolve("home/.claude/projects/p/s" + (sessions - 1) + ".jsonl");
    }

    void append(String cwd, String record) throws IOException {
        Files.writeString(
                lastTranscript(),
                json("{'uuid':%s,'timestamp':%s,'cwd':%s,", "u" + seconds, time(), cwd) + record + "}\n",
                StandardOpenOption.APPEND);
    }
}
