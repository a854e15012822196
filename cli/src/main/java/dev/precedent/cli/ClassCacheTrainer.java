package dev.precedent.cli;

import dev.precedent.cli.command.Operations;
import dev.precedent.cli.flags.Cli;
import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.agent.adapter.Home;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Runs the common commands once, on transcripts that it makes up. The launcher has the JVM record this run, and later
 * runs start from the classes that it loaded and linked. What it leaves out is only slower.
 */
public final class ClassCacheTrainer {
    private static final List<String> COMMANDS = List.of(
            "sync",
            "sync",
            "search release checklist",
            "search config*",
            "search why did we stop setting the interval in March?",
            "sync --json",
            "search what did we decide about cappedBackoff? --json",
            "search \"release checklist\" OR gate* NOT x --project shop --since 2026-01-01 --role user,assistant",
            "search gateway unicorn",
            "search error --agent claude --failed --since 7d",
            "search --failed --tool shell --order oldest",
            "search tròn password --project .",
            "read session1",
            "read session1:3 --json",
            "trail backoff",
            "search gatewai",
            "search ﾃﾞｰﾀ 資料 3f9c2ab",
            "grep gateway",
            "grep -l gateway",
            "grep -i gate\\w+ --json",
            "sessions",
            "sessions session1 --json",
            "digest session1",
            "handoff session1",
            "recall --project shop the gateway release checklist interval",
            "recall --project shop",
            "projects",
            "recap --since 1y",
            "usage --by day",
            "status");

    private static final List<String> WORDS = List.of(
            "release checklist",
            "the",
            "gateway",
            "cappedBackoff",
            "config",
            "interval",
            "error",
            "setting",
            "because",
            "password",
            "tròn");

    private ClassCacheTrainer() {}

    /** Takes an empty folder to work in. */
    public static void main(String[] arguments) throws IOException {
        Main.configureLibraries();
        NativeLibraries.unpack(Path.of(arguments[0]));
        NativeLibraries.useFrom(arguments[0]);
        Path home = Path.of(arguments[0], "home");
        Path project = Files.createDirectories(home.resolve(".claude/projects/-shop"));
        Path day = Files.createDirectories(home.resolve(".codex/sessions/2026/01/01"));
        Random random = new Random(1);
        // Enough for the forms that Lucene uses only in a real index.
        for (int session = 1; session < 9; session++) {
            append(project.resolve("session" + session + ".jsonl"), 120, random);
        }
        Files.writeString(
                project.resolve("session2.jsonl"),
                json("{'type':'custom-title','customTitle':'The release checklist'}"),
                StandardOpenOption.APPEND);
        Files.writeString(
                day.resolve("rollout-1.jsonl"),
                json("{'type':'session_meta','payload':{'id':'one','cwd':'/shop','source':'exec'}}"));
        Files.copy(
                project.resolve("session3.jsonl"),
                Files.createDirectories(project.resolveSibling("-copy")).resolve("session3.jsonl"));
        Invocation invocation = new Invocation(
                Map.of(Home.variable(), home.toString()),
                home,
                Clock.system(ZoneId.systemDefault()),
                new Invocation.Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err),
                Invocation.Terminals.NONE,
                new OwnProcess(null));
        for (String command : COMMANDS) {
            new Cli(Operations.ALL).run(List.of(command.split(" ", -1)), invocation);
            if (command.equals("sync")) {
                continue;
            }
            append(project.resolve("session1.jsonl"), 1, random);
            Files.writeString(
                    day.resolve("rollout-1.jsonl"),
                    json(
                            "{'type':'response_item','payload':{'type':'message','role':'user','content':[{'type':'input_text','text':'%s'}]}}"
                                    .formatted(text(5, random))),
                    StandardOpenOption.APPEND);
        }
    }

    private static void append(Path transcript, int exchanges, Random random) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < exchanges; i++) {
            long id = random.nextLong();
            lines.append(record("user", "'" + text(12, random) + "'", random))
                    .append(record(
                            "assistant",
                            "[{'type':'text','text':'%s'},{'type':'tool_use','id':'%d','name':'Bash','input':{'command':'ls'}}]"
                                    .formatted(text(30, random), id),
                            random))
                    .append(record(
                            "user",
                            "[{'type':'tool_result','tool_use_id':'%d','content':'%s','is_error':%b}]"
                                    .formatted(id, text(200, random), i % 4 == 0),
                            random));
        }
        Files.writeString(transcript, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static String record(String type, String content, Random random) {
        return json("{'type':'%s','uuid':'%d','timestamp':'%s','cwd':'/shop','message':{'model':'any','content':%s}}"
                .formatted(type, random.nextLong(), Instant.now().minusSeconds(random.nextInt(1 << 20)), content));
    }

    private static String text(int words, Random random) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < words; i++) {
            text.add(
                    i % 4 == 0
                            ? WORDS.get(random.nextInt(WORDS.size()))
                            : "configure" + Integer.toString(random.nextInt(1 << 14), 36));
        }
        return text.toString();
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"') + "\n";
    }
}
