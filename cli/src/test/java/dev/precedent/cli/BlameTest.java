package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Blame, through the command line, on real repositories and invented transcripts. */
class BlameTest {
    private static final String FILE = "src/retry.py";
    private static final String HEADER = "def pause(attempt):\n";
    private static final String OLD = "    delay = FIXED_PAUSE_SECONDS\n";
    private static final String NEW = """
                delay = min(MAX_PAUSE_SECONDS, BASE_PAUSE_SECONDS * 2 ** attempt)
                log.info('pausing before the next gateway attempt', delay, attempt)
            """;
    private static final String FOOTER = "    return delay\n";
    private static final String CODE = HEADER + NEW + FOOTER;
    private static final String REFUND =
            "def refund_in_full(order, gateway_client): return gateway_client.reverse(order)\n";

    @TempDir
    Path folder;

    private GitRepository shop;
    private Instant now = Instant.parse("2026-03-02T12:00:00Z");

    /** A session in the format of Claude Code. Each record is written at once, and moves the clock. */
    private final class Chat {
        private final String id;
        private final String cwd;
        private final String file;
        private String last = "";
        private int records;

        Chat(String id, String cwd, String file) {
            this.id = id;
            this.cwd = cwd;
            this.file = ".claude/projects/p/" + file + ".jsonl";
        }

        Chat record(String type, Object content) throws IOException {
            Map<String, Object> fields = new HashMap<>(Map.of(
                    "type",
                    type,
                    "sessionId",
                    id,
                    "cwd",
                    cwd,
                    "timestamp",
                    later().toString(),
                    "uuid",
                    file + ++records,
                    "message",
                    Map.of("content", content)));
            fields.putAll(last.isEmpty() ? Map.of() : Map.of("parentUuid", last));
            fields.putAll(file.contains("subagents") ? Map.of("isSidechain", true, "agentId", "a1") : Map.of());
            last = file + records;
            append(file, fields);
            return this;
        }

        Chat user(String text) throws IOException {
            return record("user", text);
        }

        Chat reply(String text) throws IOException {
            return record("assistant", List.of(Map.of("type", "text", "text", text)));
        }

        Chat call(String tool, Map<String, ?> input, String output, boolean failed) throws IOException {
            String call = file + records;
            record("assistant", List.of(Map.of("type", "tool_use", "id", call, "name", tool, "input", input)));
            return record(
                    "user",
                    List.of(Map.of("type", "tool_result", "tool_use_id", call, "content", output, "is_error", failed)));
        }

        Chat edit(String before, String after) throws IOException {
            return call(
                    "Edit",
                    Map.of("file_path", cwd + "/" + FILE, "old_string", before, "new_string", after),
                    "updated",
                    false);
        }

        Chat write(String path, String content) throws IOException {
            return call("Write", Map.of("file_path", cwd + "/" + path, "content", content), "written", false);
        }

        Chat shell(String command, String output) throws IOException {
            return call("Bash", Map.of("command", command), output, false);
        }
    }

    @BeforeEach
    void createTheRepository() throws IOException {
        Files.createDirectories(folder.resolve("home"));
        shop = GitRepository.create(folder.resolve("shop"));
        shop.git("remote", "add", "origin", "git@host.example:acme/shop.git");
        commit("Start", HEADER + OLD + FOOTER);
    }

    private Instant later() {
        now = now.plusSeconds(120);
        return now;
    }

    private void append(String file, Map<String, ?> record) throws IOException {
        Path path = folder.resolve("home").resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(
                path,
                JsonOutput.MAPPER.writeValueAsString(record) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private Chat chat(String id) throws IOException {
        return chat(id, shop.root().toString());
    }

    private Chat chat(String id, String cwd) throws IOException {
        return new Chat(id, cwd, id).user("Task of " + id);
    }

    private void codex(String id, String remote, Object source, String patch) throws IOException {
        List<Map.Entry<String, Map<String, ?>>> records = List.of(
                Map.entry(
                        "session_meta",
                        Map.of(
                                "id",
                                id,
                                "cwd",
                                "/ci/" + id,
                                "source",
                                source,
                                "git",
                                Map.of("repository_url", remote))),
                Map.entry(
                        "response_item",
                        Map.of(
                                "type",
                                "message",
                                "role",
                                "user",
                                "content",
                                List.of(Map.of("type", "input_text", "text", "Task of " + id)))),
                Map.entry(
                        "response_item",
                        Map.of("type", "custom_tool_call", "name", "apply_patch", "call_id", id, "input", patch)),
                Map.entry("event_msg", Map.of("type", "patch_apply_end", "call_id", id, "success", true)),
                Map.entry(
                        "response_item",
                        Map.of("type", "custom_tool_call_output", "call_id", id, "output", "Success.")));
        for (Map.Entry<String, Map<String, ?>> record : records) {
            append(
                    ".codex/sessions/rollout-" + id + ".jsonl",
                    Map.of("timestamp", later().toString(), "type", record.getKey(), "payload", record.getValue()));
        }
    }

    private static String hunk() {
        return " " + HEADER + "-" + OLD + NEW.replaceAll("(?m)^", "+") + " " + FOOTER;
    }

    private static String patch() {
        return "*** Begin Patch\n*** Update File: " + FILE + "\n@@\n" + hunk() + "*** End Patch\n";
    }

    private String commit(String message, String code) throws IOException {
        return shop.write(FILE, code).commit(message, later());
    }

    private Terminal.Result blameIn(Path workingFolder, String... arguments) {
        return new Terminal(folder.resolve("home"), folder.resolve("store"))
                .runIn(
                        workingFolder,
                        Stream.concat(Stream.of("blame"), Stream.of(arguments)).toArray(String[]::new));
    }

    private Terminal.Result blame(String... arguments) {
        return blameIn(shop.root(), arguments);
    }

    private List<Json> origins(String target) {
        Terminal.Result result = blame(target, "--json");
        List<Json> origins = result.json().get("origins").items();
        assertThat(result.status()).as(result.out()).isEqualTo(origins.isEmpty() ? 1 : 0);
        return origins;
    }

    /** Each origin as its session, confidence and lines. */
    private List<String> found(String target) {
        return origins(target).stream()
                .map(origin -> origin.text("session") + " " + origin.text("confidence") + " " + origin.get("lines"))
                .toList();
    }

    @Test
    void namesTheEditTheRequestAndTheReason() throws IOException {
        chat("writer")
                .user("Make retries back off")
                .reply("Shall I double it?")
                .user("yes, go ahead")
                .reply("Found it. I double the pause because the gateway bans clients that retry at a fixed rate.")
                .edit(OLD, NEW);
        String hash = commit("Back off", CODE);

        for (String target : List.of(FILE, FILE + ":2-3", hash, "HEAD")) {
            assertThat(found(target)).containsExactly("writer certain [[2,3]]");
        }
        Json origin = origins(FILE + ":2").getFirst();
        String key = origin.text("session_key");
        assertThat(origin.text("agent")).isEqualTo("claude");
        assertThat(origin.get("edit").text("ref")).isEqualTo(key + ":6");
        assertThat(origin.get("request").text("ref")).isEqualTo(key + ":2");
        assertThat(origin.get("request").text("text")).isEqualTo("Make retries back off");
        assertThat(origin.get("reason").text("ref")).isEqualTo(key + ":5");
        assertThat(origin.get("reason").text("text")).startsWith("I double the pause because");
        assertThat(blame(FILE).out())
                .contains("2 of 4 lines traced", "src/retry.py:2-3", "Make retries back off", "coverage: complete");
    }

    @Test
    void theReasonIsNullIfNoneWasGiven() throws IOException {
        chat("writer").reply("I will change the pause.").edit(OLD, NEW).reply("Done.");
        shop.write(FILE, CODE);
        assertThat(blame(FILE, "--json").out()).contains("\"session\":\"writer\"", "\"reason\":null");
    }

    static Stream<Arguments> edits() {
        String diff = "--- a/" + FILE + "\n+++ b/" + FILE + "\n@@ -1,3 +1,4 @@\n" + hunk();
        return Stream.of(
                Arguments.of("edit", Map.of("path", FILE, "oldText", OLD, "newText", NEW)),
                Arguments.of(
                        "edit",
                        Map.of(
                                "path",
                                FILE,
                                "edits",
                                List.of(
                                        Map.of("oldText", "gone", "newText", ""),
                                        Map.of("oldText", OLD, "newText", NEW)))),
                Arguments.of("edit", Map.of("filePath", FILE, "oldString", OLD, "newString", NEW, "replaceAll", true)),
                Arguments.of("str_replace", Map.of("path", FILE, "old_str", OLD, "new_str", NEW)),
                Arguments.of(
                        "replace",
                        Map.of("file_path", FILE, "instruction", "Grow", "old_string", OLD, "new_string", NEW)),
                Arguments.of("create", Map.of("path", FILE, "file_text", CODE)),
                Arguments.of("mcp_files_write_file", Map.of("path", FILE, "content", CODE)),
                Arguments.of("apply_patch", Map.of("patchText", patch())),
                bash("cat > " + FILE + " <<'EOF'\n" + CODE + "EOF"),
                bash("cd src && cat <<EOF | tee retry.py\n" + CODE + "EOF"),
                bash("apply_patch <<'EOF'\n" + patch() + "EOF"),
                bash("cat > /tmp/fix.diff <<'EOF'\n" + diff + "EOF\ngit apply /tmp/fix.diff"),
                bash("sed -i 's/FIXED_PAUSE_SECONDS/min(MAX_PAUSE_SECONDS, BASE_PAUSE_SECONDS * 2 ** attempt)/' "
                        + FILE),
                bash(
                        "python3 - <<'EOF'\np = '%s'\ns = open(p).read().replace('''%s''', '''%s''')\nopen(p, 'w').write(s)\nEOF"
                                .formatted(FILE, OLD, NEW)));
    }

    private static Arguments bash(String command) {
        return Arguments.of("bash", Map.of("command", command));
    }

    @ParameterizedTest
    @MethodSource("edits")
    void readsEachFormOfEdit(String tool, Map<String, ?> arguments) throws IOException {
        String file = ".pi/agent/sessions/shop/2026_writer.jsonl";
        append(
                file,
                Map.of(
                        "type",
                        "session",
                        "version",
                        3,
                        "id",
                        "writer",
                        "timestamp",
                        later().toString(),
                        "cwd",
                        shop.root().toString()));
        append(
                file,
                Map.of(
                        "type",
                        "message",
                        "id",
                        "1",
                        "timestamp",
                        later().toString(),
                        "message",
                        Map.of(
                                "role",
                                "assistant",
                                "content",
                                List.of(Map.of("type", "toolCall", "id", "c", "name", tool, "arguments", arguments)))));
        append(
                file,
                Map.of(
                        "type",
                        "message",
                        "id",
                        "2",
                        "parentId",
                        "1",
                        "timestamp",
                        later().toString(),
                        "message",
                        Map.of(
                                "role",
                                "toolResult",
                                "toolCallId",
                                "c",
                                "toolName",
                                tool,
                                "content",
                                "done",
                                "isError",
                                false)));
        commit("Back off", CODE);

        assertThat(found(FILE + ":2")).singleElement().asString().startsWith("writer");
        assertThat(found("HEAD")).singleElement().asString().startsWith("writer");
        assertThat(found(FILE + ":1")).isEmpty();
    }

    @Test
    void readingReviewingFailuresAndUndoneEditsAreNoEvidence() throws IOException {
        Map<String, String> edit = Map.of("file_path", shop.root() + "/" + FILE, "old_string", OLD, "new_string", NEW);
        chat("reader")
                .call("Read", Map.of("file_path", FILE), CODE, false)
                .shell("git diff", hunk())
                .reply(CODE)
                .write("notes/plan.md", CODE);
        chat("failed").call("Edit", edit, "String to replace not found", true);
        chat("refused")
                .call("Edit", edit, "The user doesn't want to proceed", true)
                .call(
                        "Bash",
                        Map.of("command", "cat > " + FILE + " <<EOF\n" + CODE + "EOF\npytest"),
                        "The user doesn't want to proceed",
                        true);
        chat("context").edit(NEW, NEW + "    sleep(delay)\n");
        Chat undone = chat("undone").reply("Ready.");
        String fork = undone.last;
        undone.user("Try doubling").edit(OLD, NEW).last = fork;
        undone.user("Leave the code alone").reply("I will.");
        commit("Back off\n\nAgent-Session: reader", CODE);

        assertThat(found(FILE)).isEmpty();
        assertThat(found("HEAD")).isEmpty();
        assertThat(blame(FILE + ":2").out()).startsWith("no session can be shown to have written src/retry.py:2");
    }

    @Test
    void aFileWrittenBeforeFailingTestsCounts() throws IOException {
        chat("writer")
                .call(
                        "Bash",
                        Map.of("command", "cat > " + FILE + " <<EOF\n" + CODE + "EOF\npytest"),
                        "Exit code 1\n1 failed",
                        true);
        commit("Back off", CODE);
        assertThat(found(FILE)).containsExactly("writer certain [[2,3]]");
    }

    @Test
    void whatWasWrittenAfterTheCommitIsNotItsOrigin() throws IOException {
        commit("Back off", CODE);
        chat("later").write(FILE, CODE);
        assertThat(found("HEAD")).isEmpty();
        assertThat(found(FILE)).isEmpty();
    }

    @Test
    void rewritingAFileTakesNoLinesFromTheirAuthor() throws IOException {
        chat("first").edit(OLD, NEW);
        chat("second").write(FILE, CODE + "\n" + REFUND);
        shop.write(FILE, CODE + "\n" + REFUND);
        assertThat(found(FILE)).containsExactly("first certain [[2,3]]", "second certain [[5,6]]");
        assertThat(found(FILE + ":5")).containsExactly("second certain [[5,5]]");
    }

    @Test
    void survivesARenameAndAFormatter() throws IOException {
        chat("writer").edit(OLD, NEW);
        commit("Back off", CODE);
        shop.git("mv", FILE, "src/pause.py");
        shop.commit("Rename", later());
        shop.write(
                "src/pause.py",
                CODE.replace('\'', '"')
                        .replace("info(", "info(\n\t")
                        .replace(", ", ",\n\t")
                        .replace("2 ** ", "2**")
                        .replace("\n", "\r\n"));
        shop.commit("Format", later());

        assertThat(found("src/pause.py"))
                .singleElement()
                .asString()
                .startsWith("writer")
                .endsWith("[[2,7]]");
        assertThat(found("src/pause.py:6")).singleElement().asString().startsWith("writer");
        assertThat(found("HEAD")).isEmpty();
    }

    @Test
    void aLineThatAPersonChangedIsNoLongerTheSessions() throws IOException {
        chat("writer").edit(OLD, NEW);
        shop.write(FILE, CODE.replace("2 **", "3 **"));
        assertThat(found(FILE)).containsExactly("writer certain [[3,3]]");
    }

    @Test
    void aCommonLineGoesToTheEditThatWroteItsSurroundings() throws IOException {
        String cancel = "def cancel_pending_authorisation(order):\n    audit()\n";
        String capture = "def capture_authorised_amount(order):\n    audit()\n";
        chat("first").edit(FOOTER, FOOTER + cancel);
        chat("second").edit(HEADER, capture + HEADER);
        commit("Add both", capture + HEADER + OLD + FOOTER + cancel);
        assertThat(found(FILE + ":2")).singleElement().asString().startsWith("second");
        assertThat(found(FILE + ":7")).singleElement().asString().startsWith("first");
    }

    @Test
    void aSquashHasSeveralOriginsAndTheWritersComeFirst() throws IOException {
        shop.git("checkout", "-qb", "topic");
        chat("first").edit(OLD, NEW);
        commit("Back off", CODE);
        chat("second").edit(FOOTER, FOOTER + REFUND);
        chat("committer").shell("git commit -qam 'Refund whole orders at once'", "");
        commit("Refund whole orders at once", CODE + REFUND);
        shop.git("checkout", "-q", "main");
        shop.git("merge", "--squash", "topic");
        shop.commit("Payments (#7)\n\n* Back off\n\n* Refund whole orders at once", later());

        assertThat(found("HEAD"))
                .containsExactly("first certain [[2,3]]", "second certain [[5,5]]", "committer likely []");
        assertThat(blame("HEAD", "--exclude-session", "first").out())
                .contains("Task of second")
                .doesNotContain("Task of first");
        assertThat(blame("HEAD", "--agent", "claude", "--until", "2026-03-01").status())
                .isEqualTo(1);
        assertThat(blame("HEAD", "--max-chars", "650").out())
                .hasSizeLessThanOrEqualTo(650)
                .contains("Task of first", "left out", "coverage");
    }

    @Test
    void aCommitIsFoundByItsHashAndAfterARebaseByItsMessage() throws IOException {
        shop.git("checkout", "-qb", "topic");
        String hash = shop.write("schema.lock", "generated 81\n").commit("Regenerate", now.plusSeconds(250));
        chat("maker").shell("make && git commit -am Regenerate", "[topic " + hash.substring(0, 7) + "] Regenerate");
        chat("viewer").shell("git log --oneline --grep commit", hash.substring(0, 7) + " Regenerate");
        assertThat(origins(hash))
                .extracting(origin -> origin.text("session") + origin.get("evidence"))
                .containsExactly("maker[\"commit_hash\"]");

        shop.git("checkout", "-q", "main");
        commit("Back off", CODE);
        shop.gitAt(later(), "rebase", "-q", "main", "topic");
        assertThat(origins("topic"))
                .extracting(origin -> origin.text("session") + origin.get("evidence"))
                .containsExactly("maker[\"commit_message\"]");

        shop.write("schema.lock", "generated 82\n").commit("Regenerate", now.plus(Duration.ofDays(1)));
        assertThat(found("HEAD")).isEmpty();
    }

    @Test
    void aDeletionIsFoundByItsRemovedLines() throws IOException {
        commit("Back off", CODE);
        chat("remover").edit(CODE, HEADER + FOOTER);
        commit("Simplify", HEADER + FOOTER);
        assertThat(found("HEAD")).containsExactly("remover certain []");
    }

    @Test
    void findsUntrackedFilesAndThoseOfARepositoryWithoutCommits() throws IOException {
        GitRepository blog = GitRepository.create(folder.resolve("blog")).write("a b/naive.py", REFUND);
        chat("blogger", blog.root().toString()).write("a b/naive.py", REFUND);
        chat("writer").write("src/refund.py", REFUND);
        shop.write("src/refund.py", REFUND);

        assertThat(found("src/refund.py")).containsExactly("writer certain [[1,1]]");
        assertThat(blameIn(folder, "blog/a b/naive.py:1").out()).contains("Task of blogger");
        blog.commit("Start", later());
        assertThat(blameIn(folder, "HEAD", "--repo", "blog").out()).contains("Task of blogger", "a b/naive.py:1");
        assertThat(blameIn(folder, "src/refund.py", "--repo", "shop").status()).isZero();
        assertThat(blameIn(shop.root().resolve("src"), "refund.py:1").status()).isZero();
    }

    @Test
    void creditsASubagentsEditToTheSessionThatStartedIt() throws IOException {
        Chat parent = chat("parent");
        Chat subagent = new Chat("parent", parent.cwd, "parent/subagents/agent-a1").user("Edit the pause function");
        parent.user("Meanwhile, what is for lunch");
        subagent.edit(OLD, NEW);
        codex("lead", "https://host.example/acme/shop", "cli", "");
        codex(
                "worker",
                "https://host.example/acme/shop",
                Map.of("subagent", Map.of("thread_spawn", Map.of("parent_thread_id", "lead"))),
                "*** Begin Patch\n*** Add File: src/refund.py\n+" + REFUND + "*** End Patch");
        shop.write("src/refund.py", REFUND);
        commit("Back off", CODE);

        assertThat(origins("HEAD"))
                .extracting(origin ->
                        origin.text("session") + ": " + origin.get("request").text("text"))
                .containsExactly("parent: Task of parent", "lead: Task of lead");
    }

    @ParameterizedTest
    @CsvSource({"C:\\Users\\dev\\Shop, certain", "/Users/dev/shop/.claude/worktrees/x, certain", "/workspace, likely"})
    void findsAnotherMachinesPaths(String cwd, String confidence) throws IOException {
        chat("writer", cwd).edit(OLD, NEW);
        commit("Back off", CODE);
        assertThat(found(FILE + ":2")).containsExactly("writer " + confidence + " [[2,2]]");
    }

    @Test
    void anotherRepositorysSessionIsNoOrigin() throws IOException {
        String ignored =
                "node_modules/ and every other generated dependency folder\ncoverage-reports-of-all-the-integration-tests/\n";
        codex("other", "https://host.example/acme/blog", "cli", patch());
        chat("common", "/home/dev/notes").write(".gitignore", ignored);
        chat("unrelated", "/home/dev/wiki")
                .edit(OLD, NEW)
                .write("pages/a.md", "a")
                .write("pages/b.md", "b");
        chat("neighbour", GitRepository.create(folder.resolve("tools")).root().toString())
                .edit(OLD, NEW);
        shop.write(".gitignore", ignored);
        commit("Back off", CODE);
        assertThat(found("HEAD")).isEmpty();
    }

    @Test
    void theSameRepositoryComesFirst() throws IOException {
        codex("own", "https://host.example/acme/shop", "cli", patch());
        chat("unknown", "/workspace").edit(OLD, NEW);
        commit("Back off", CODE);
        assertThat(found("HEAD")).containsExactly("own certain [[2,3]]");
    }

    @Test
    void masksSecretsInPromptsCodeAndMessages() throws IOException {
        String token = "ghp_" + "Zq7Lm2Xv9Rt4Kp8Wn3Bc6Yd1Fg5Hj0Sa2Ue4";
        String line = "    gateway_token = '" + token + "'\n";
        chat("writer")
                .user("Use " + token + " because the gateway token expired")
                .edit(OLD, line);
        commit("Use " + token, HEADER + line + FOOTER);
        for (String output :
                List.of(blame("HEAD").out(), blame(FILE + ":2", "--json").out())) {
            assertThat(output)
                    .contains("gateway_token", "because the gateway token expired")
                    .doesNotContain(token);
        }
    }

    @Test
    void runsNoProgramThatTheRepositoryConfiguresForDiffs() throws IOException {
        Path ran = folder.resolve("ran");
        chat("writer").edit(OLD, NEW);
        shop.write(".gitattributes", "*.py diff=custom\n");
        commit("Back off", CODE);
        for (String setting : List.of("diff.external", "diff.custom.textconv", "core.pager", "core.fsmonitor")) {
            shop.git("config", setting, "touch " + ran);
        }
        shop.git("config", "blame.ignoreRevsFile", ".missing");

        assertThat(found("HEAD")).hasSize(1);
        assertThat(found(FILE)).hasSize(1);
        assertThat(blame("--", "--output=" + ran).err()).contains("neither a file nor a commit");
        assertThat(ran).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0123abc              | is neither a file nor a commit
            src/gone.py:1        | There is no file src/gone.py
            src                  | src is a folder
            logo.png             | logo.png is a binary file
            src/retry.py:4       | Line 4 is past the end of src/retry.py, which has 3 lines
            src/retry.py:0       | Lines are counted from 1
            src/retry.py:3-2     | a range goes upwards
            HEAD --repo ..       | is not in a git repository
            ../loose.txt         | is not in a git repository
            HEAD --repo missing  | is not a folder
            """)
    void explainsBadInput(String arguments, String message) throws IOException {
        shop.write("logo.png", "PNG\0\1").write("../loose.txt", "text\n");
        Terminal.Result result = blame(arguments.split(" ", -1));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    @Test
    void anEmptyFileOrCommitHasNoOrigin() throws IOException {
        chat("writer").edit(OLD, NEW);
        shop.write("empty.py", "").commit("Add an empty file", later());
        assertThat(found("empty.py")).isEmpty();
        assertThat(found("HEAD")).isEmpty();
    }

    @Test
    void aReviewerWhoQuotesCopiesOrRestoresALineDidNotWriteIt() throws IOException {
        chat("author").edit(OLD, NEW);
        chat("quotes")
                .shell(
                        "python3 - <<'E'\nfound = {'file': 'src/retry.py', 'code': \"\"\"\n" + NEW
                                + "\"\"\"}\nopen('/tmp/review.json', 'w').write(str(found))\nE",
                        "");
        chat("prints")
                .shell(
                        "python3 - <<'E'\nsys.stdout.write(str(\"\"\"\n" + NEW
                                + "\"\"\" in open('src/retry.py').read()))\nE",
                        "True");
        chat("copies").shell("cd /tmp/scratch && cat > retry.py <<'E'\n" + CODE + "E", "");
        chat("restores").edit(NEW, OLD).shell("pytest", "1 failed").edit(OLD, NEW);
        commit("Back off", CODE);
        assertThat(found(FILE + ":2,3")).containsExactly("author certain [[2,3]]");
        assertThat(found(FILE + ":2:17")).containsExactly("author certain [[2,2]]");
    }
}
