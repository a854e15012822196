package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.sql.Preset;
import dev.precedent.core.feature.sql.SqlTable;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Digest, usage, export and SQL, and what they all must keep to. */
class UnderstandingTest {
    private static final String HOSTILE =
            "<script>alert(1)</script> [x](javascript:alert(1)) <a href=\"javascript:y\">z</a>\n```\n<img src=x>";

    @TempDir
    Path folder;

    private Terminal terminal;

    @BeforeEach
    void makeHome() {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
    }

    @ParameterizedTest
    @EnumSource
    void aDigestStartsWithTheLastRequestsAndReportsWhatWasFixed(AuditFixtures.Agent agent) {
        scene(agent, 1)
                .user("Make the checkout faster")
                .shell("go test ./pay", 1, "--- FAIL: TestPay")
                .edit("/repo/pay.go", "a", "b")
                .shell("cd x && go test ./...", 0, "ok")
                .shell("make deploy", 2, "error: no target")
                .shell("cat README.md", 0, "hello")
                .assistant("Tests are green, the deploy is not.")
                .user("Now fix the deploy");
        Json digest = terminal.run("digest", "00000001", "--json").json().get("digest");
        assertThat(digest.get("goal").text("text")).isEqualTo("Make the checkout faster");
        assertThat(digest.get("failures").items())
                .extracting(failure ->
                        failure.text("error").lines().findFirst().orElseThrow().substring(0, 8) + " "
                                + failure.text("fixed"))
                .containsExactly("error: n false", "--- FAIL true");
        assertThat(digest.get("files_changed").items())
                .extracting(file -> file.text("text"))
                .containsExactly("pay.go");
        assertThat(digest.get("files_read").items())
                .extracting(file -> file.text("text"))
                .containsExactly("README.md");
        assertThat(terminal.run("digest", "00000001", "--prompt", "handoff").out())
                .containsSubsequence(
                        "Write a handoff", "Now fix the deploy", "from before the latest request", "goal:");
        assertThat(terminal.run("digest", "00000001", "--full").out())
                .containsSubsequence("conversation:", "faster", "cat README.md", "Now fix")
                .doesNotContain("hello");
    }

    @Test
    void aDigestIsBoundedWhateverTheSession() {
        AuditFixtures scene = scene(AuditFixtures.Agent.CLAUDE, 1);
        String wordy = "word\n".repeat(400);
        for (int i = 0; i < 30; i++) {
            scene.user(i + wordy)
                    .edit("/far/" + i + "x".repeat(300), "a", "b")
                    .shell("tool" + i + " " + "y ".repeat(300), 1, "error " + wordy)
                    .shell("cat " + "z".repeat(300) + i, 0, "")
                    .assistant(i + wordy)
                    .record("'type':'user','isCompactSummary':true,'message':{'content':?}", i + wordy);
        }
        assertThat(terminal.run("digest", "00000001", "--prompt", "handoff").out())
                .contains("summaries")
                .hasSizeLessThan(8000);
    }

    @Test
    void eachResponseCountsOnceUnderItsOwnModel() throws IOException {
        AuditFixtures parent = scene(AuditFixtures.Agent.CLAUDE, 1).user("one");
        for (int output : List.of(9, 9, 159)) {
            reply(parent, "m1", "opus", output);
        }
        reply(parent.user("two"), "m2", "haiku", 1)
                .record("'type':'cost-state','startTime':1,'modelUsage':{'opus':{'costUSD':0.5}}")
                .record("'type':'cost-state','startTime':1,'modelUsage':{'opus':{'costUSD':0.75}}");
        reply(
                scene(AuditFixtures.Agent.CLAUDE, 2)
                        .raw(Files.readString(parent.file()))
                        .user("fork"),
                "m3",
                "opus",
                1000);
        Files.writeString(
                terminal.home().resolve(".claude/stats-cache.json"),
                "{\"modelUsage\":{\"opus\":{\"inputTokens\":777}}}");

        Json usage = terminal.run("usage", "--by", "model", "--json").json();
        assertThat(usage.get("groups").items())
                .extracting(group -> group.text("key") + " " + group.text("output") + " " + group.text("cost"))
                .containsExactly("opus 1159 0.75", "haiku 1 ");
        assertThat(usage.get("total").number("input")).isEqualTo(30);
        assertThat(usage.get("lifetime").get("claude").items().getFirst().number("input"))
                .isEqualTo(777);
        assertThat(terminal.run("usage", "00000002", "--json")
                        .json()
                        .get("total")
                        .number("output"))
                .isEqualTo(1000);
        Json turns = terminal.run("usage", "00000001", "--turns", "--json").json();
        assertThat(turns.get("groups").items())
                .extracting(turn -> turn.number("output"))
                .startsWith(159L, 1L);
        assertThat(turns.get("total").get("context")).hasToString("{\"peak\":269,\"final\":111,\"limit\":null}");
        assertThat(terminal.run("usage", "--model", "haiku", "--json")
                        .json()
                        .get("total")
                        .number("cache_read"))
                .isEqualTo(100);
    }

    @Test
    void anAdvisorCountsUnderItsOwnModel() {
        scene(AuditFixtures.Agent.CLAUDE, 1)
                .record(
                        "'type':'assistant','message':{'id':'m','model':'opus','content':'ok','usage':{'input_tokens':3,'iterations':"
                                + "[{'type':'message','input_tokens':3},{'type':'advisor_message','model':'sage','input_tokens':70}]}}");
        assertThat(terminal.run("usage", "--by", "model", "--json")
                        .json()
                        .get("groups")
                        .items())
                .extracting(group -> group.text("key") + " " + group.text("input"))
                .containsExactly("sage 70", "opus 3");
    }

    @Test
    void sqlIsReadOnly() {
        scene(AuditFixtures.Agent.CODEX, 1)
                .user("=cmd|' /C calc'!A0")
                .shell("nope, \"x\"", 127, "not found")
                .shell("ls", 0, "a");
        assertThat(terminal.run("sql", "SELECT program, exit_code, -1 FROM commands", "--json")
                        .json()
                        .get("rows"))
                .hasToString("[[\"nope,\",127,-1],[\"ls\",0,-1]]");
        assertThat(terminal.run(
                                "sql",
                                "SELECT text, -1 AS \"@n\", command FROM messages, commands LIMIT 1",
                                "--as",
                                "csv")
                        .out())
                .isEqualTo("text,'@n,command\r\n'=cmd|' /C calc'!A0,-1,\"nope, \"\"x\"\"\"\r\n");
        assertThat(terminal.run("sql", "SELECT count(*) FROM tool_calls", "--failed", "--json")
                        .json()
                        .get("rows"))
                .hasToString("[[1]]");
        assertThat(terminal.run("sql").out()).contains("tool_calls", "exit_code");
        for (Preset preset : Preset.values()) {
            assertThat(terminal.run("sql", "--preset", preset.label()).out())
                    .as(preset.label())
                    .contains("coverage: complete");
        }
        Path file = folder.resolve("leak.db");
        for (String query : List.of(
                "ATTACH '%s' AS a",
                "VACUUM INTO '%s'",
                "backup to %s",
                "SELECT 1; ATTACH '%s' AS a",
                "WITH a AS (SELECT 1) DELETE FROM messages RETURNING '%s'",
                "SELECT load_extension('%s')")) {
            assertThat(terminal.run("sql", query.formatted(file)).status())
                    .as(query)
                    .isEqualTo(2);
        }
        assertThat(file).doesNotExist();
        assertThat(terminal.run(
                                "sql",
                                "WITH RECURSIVE a AS (SELECT 1 UNION ALL SELECT 1 FROM a) SELECT count(*) FROM a",
                                "--timeout",
                                "0.3")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void exportsEscapeRecordedMarkup() throws IOException {
        scene(AuditFixtures.Agent.CLAUDE, 1)
                .user(HOSTILE)
                .shell(HOSTILE, 0, HOSTILE)
                .assistant(HOSTILE);
        scene(AuditFixtures.Agent.PI, 2).user("plain");
        terminal.run("export", "--out", folder + "/site");
        terminal.run("export", "00000001", "--out", folder + "/page.html");
        for (String html : List.of(
                written("site"),
                written("page.html"),
                terminal.run("sql", "SELECT * FROM messages", "--as", "html").out())) {
            assertThat(html)
                    .contains("&lt;script&gt;alert")
                    .doesNotContain("<script>alert", "<img", "href=\"javascript", "://");
        }
        terminal.run("export", "00000001", "--out", folder + "/page.md");
        assertThat(written("page.md")
                        .replaceAll("(?sm)^(`{3,})text\n.*?\n\\1$", "")
                        .replaceAll("(?m)^# `.*|<details><summary>.*", ""))
                .contains("Conversation")
                .doesNotContain("alert", "<img");

        terminal.run("export", "00000002", "--out", folder + "/site");
        assertThat(written("site"))
                .as("the page of a session that is no longer exported")
                .doesNotContain("alert");
    }

    @Test
    void aSnapshotIsImportedWithOrWithoutItsOriginal() throws IOException {
        Terminal demo = new Terminal(Terminal.DEMO, folder.resolve("demo"));
        String snapshot = folder + "/all.jsonl";
        demo.run("export", "--out", snapshot);
        Files.createDirectory(terminal.home());
        assertThat(terminal.run("sync", snapshot).out())
                .contains("coverage: complete")
                .doesNotContain("unparsed");
        for (String query : List.of(
                "SELECT id, agent, kind, project, title, messages, edits, failures FROM sessions ORDER BY 1, 5",
                "SELECT agent, time, role, abandoned, text FROM messages ORDER BY 2, 5",
                "SELECT time, tool, status, files, output FROM tool_calls ORDER BY 1, 2",
                "SELECT sum(output), sum(context) FROM usage")) {
            assertThat(terminal.run("sql", query, "--as", "csv").out())
                    .isEqualTo(demo.run("sql", query, "--as", "csv").out())
                    .containsPattern("[1-9]");
        }
        Json before = demo.run("search", "checklist", "--json").json();
        String usage = demo.run("usage", "--json").json().get("total").toString();
        demo.run("sync", snapshot);
        assertThat(demo.run("search", "checklist", "--json").json().get("hits").items())
                .extracting(hit -> hit.text("ref"))
                .containsExactlyElementsOf(before.get("hits").items().stream()
                        .map(hit -> hit.text("ref"))
                        .toList());
        assertThat(demo.run("usage", "--json").json().get("total")).hasToString(usage);
    }

    @Test
    void anExportReplacesNothingButAnExport() throws IOException {
        AuditFixtures scene = scene(AuditFixtures.Agent.CLAUDE, 1).user("hello");
        Path notes = Files.writeString(folder.resolve("notes.md"), "mine");
        assertThat(terminal.run("export", "--out", notes.toString()).err()).contains("no earlier export");
        assertThat(terminal.run("export", "--out", scene.file().toString(), "--yes")
                        .err())
                .contains("among an agent's transcripts");
        assertThat(terminal.run("export", "--out", folder + "/new.md", "--redact", "none")
                        .err())
                .contains("--yes");
        assertThat(terminal.run("export", "--out", folder + "/new.md", "--check")
                        .status())
                .isZero();
        assertThat(notes).hasContent("mine");
        assertThat(folder.resolve("new.md")).doesNotExist();
    }

    @Test
    void noPlantedSecretComesOutOfAnyCommand() throws IOException {
        String secret = "sk-ant-" + "Zq7".repeat(12);
        for (AuditFixtures.Agent agent : AuditFixtures.Agent.values()) {
            AuditFixtures scene = scene(agent, 1 + agent.name().length())
                    .user("use " + secret)
                    .edit("/out/" + secret, "a", secret)
                    .assistant("All tests pass with " + secret);
            // A cut may fall anywhere in it.
            for (int lead = 60; lead < 220; lead += 23) {
                scene.shell(
                                "git push -f " + "x".repeat(lead) + " " + secret,
                                1,
                                "error " + "y".repeat(lead) + " " + secret)
                        .user("z".repeat(lead) + " " + secret);
            }
            scene.shell(secret, 1, "")
                    .shell("npm test", 1, secret)
                    .assistant("All tests pass " + secret)
                    .raw(secret + "\n");
        }
        reply(
                scene(AuditFixtures.Agent.CLAUDE, 9)
                        .user("a")
                        .record("'type':'custom-title','customTitle':?", "t " + secret),
                "m",
                secret,
                1);
        StringBuilder all = new StringBuilder();
        for (String command : List.of(
                "digest 00000003 --full",
                "digest 00000006",
                "digest 00000007 --prompt memory",
                "digest 00000009",
                "usage --by session",
                "usage --turns",
                "audit",
                "export --check",
                "export --out OUT/a.md --report-out OUT/report.json",
                "export --out OUT/a.html",
                "export --out OUT/a.jsonl",
                "export --out OUT/site")) {
            for (String form : List.of("--no-sync", "--json")) {
                terminal.run("sync");
                Terminal.Result result =
                        terminal.run((command.replace("OUT", folder + "/out") + " " + form).split(" ", -1));
                assertThat(result.status()).as(result.err()).isLessThan(2);
                all.append(result.out());
            }
        }
        for (SqlTable table : SqlTable.values()) {
            all.append(terminal.run("sql", "SELECT * FROM " + table.label(), "--json")
                    .out());
        }
        assertThat(all + written("out")).contains("[redacted:api-key]").doesNotContain("Zq7");
        assertThat(written("out/report.json")).contains("\"kind\":\"api-key\",\"ref\":");
    }

    private AuditFixtures scene(AuditFixtures.Agent agent, int session) {
        return new AuditFixtures(terminal.home(), agent, session);
    }

    private static AuditFixtures reply(AuditFixtures scene, String id, String model, int output) {
        return scene.record(
                "'type':'assistant','message':{'id':?,'model':?,'content':'ok','usage':{'input_tokens':10,'cache_read_input_tokens':100,'output_tokens':"
                        + output + "}}",
                id,
                model);
    }

    private String written(String path) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve(path))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }
}
