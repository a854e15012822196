package dev.precedent.cli;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A home folder in which a test writes sessions, a second apart, and runs the command line. */
abstract class WrittenHistory {
    private static final Instant START = Instant.parse("2026-03-02T12:00:00Z");

    @TempDir
    Path folder;

    int sessions;
    int seconds;

    Terminal.Result run(String... arguments) {
        return new Terminal(folder.resolve("home"), folder.resolve("store")).run(arguments);
    }

    Json runIn(Path workingFolder, String... arguments) {
        return new Terminal(folder.resolve("home"), folder.resolve("store"))
                .runIn(workingFolder, arguments)
                .json();
    }

    static String json(String template, String... texts) {
        return template.replace('\'', '"')
                .formatted(Stream.of(texts).map(Json::of).toArray());
    }

    static String user(String text) {
        return json("'type':'user','message':{'content':%s}", text);
    }

    static String reply(String text) {
        return json("'type':'assistant','message':{'content':[{'type':'text','text':%s}]}", text);
    }

    String call(String tool, String argument, String value, String output) {
        String id = "call" + seconds++;
        return json(
                        "'type':'assistant','message':{'content':[{'type':'tool_use','id':%s,'name':%s,'input':{%s:%s}}]}\n",
                        id, tool, argument, value)
                + json(
                        "'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':%s,'content':%s,'is_error':false}]}",
                        id, output);
    }

    String shell(String command, String output) {
        return call("Bash", "command", command, output);
    }

    String edit(String file) {
        return call("Edit", "file_path", file, "updated");
    }

    String time() {
        return START.plusSeconds(seconds++).toString();
    }

    void write(String file, String text) throws IOException {
        Path path = folder.resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, text);
    }

    void claude(String cwd, String... records) throws IOException {
        write(
                "home/.claude/projects/p/s" + sessions++ + ".jsonl",
                String.join("\n", records)
                        .lines()
                        .map(record -> json(
                                        "{'uuid':%s,'timestamp':%s,'cwd':%s,'gitBranch':'main',",
                                        "u" + seconds, time(), cwd)
                                + record + "}\n")
                        .collect(joining()));
    }

    void codex(String cwd, String remote) throws IOException {
        write(
                "home/.codex/sessions/rollout-" + sessions++ + ".jsonl",
                json(
                                "{'timestamp':%s,'type':'session_meta','payload':{'id':%s,'cwd':%s,'source':'cli','git':{'repository_url':%s}}}\n",
                                time(), "c" + sessions, cwd, remote)
                        + json(
                                "{'timestamp':%s,'type':'response_item','payload':{'type':'message','role':'user','content':[{'type':'input_text','text':%s}]}}\n",
                                time(), "task " + sessions));
    }

    Path repository(String name, String remote) throws IOException {
        write(
                name + "/.git/config",
                "[core]\r\n\tbare = false\r\n[remote \"fork\"]\r\n\turl = git@host.example:me/other\r\n[remote \"origin\"]\r\n\turl = "
                        + remote + "\r\n");
        return folder.resolve(name);
    }
}
