package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page's server answers and refuses, without a browser. */
class PageServerTest {
    private static final String SECRET = "ghp_" + "Zq7Lm2Xw9Rt4Vb6Nc8Kd1Hs3Jf5Gp0YaEuTo";

    @TempDir
    static Path folder;

    static Terminal terminal;
    static ServedPage page;
    static String key;

    @BeforeAll
    static void start() throws IOException {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        AuditFixtures session = new AuditFixtures(terminal.home(), AuditFixtures.Agent.CLAUDE, 1)
                .user("deploy with " + SECRET)
                .assistant("The gateway takes `" + SECRET + "`.")
                .edit("/repo/ci.env", "old", "deploy " + SECRET)
                .shell(
                        "echo " + SECRET + " > /repo/token",
                        0,
                        "x ".repeat(1990) + SECRET + " y".repeat(3000) + " lastword");
        for (int i = 0; i < 120; i++) {
            session.shell("step " + i, 0, "output " + i + ".");
        }
        Path spilled = Files.createDirectories(
                session.file().resolveSibling("00000001-0000-4000-8000-000000000000/tool-results"));
        Files.writeString(spilled.resolve("out.txt"), "filler\n".repeat(500) + "zebra\n");
        session.shell("pytest | tail -900", 0, "test_one PASSED\n".repeat(600) + "=== 1 failed, 600 passed in 1.2s ===")
                .call(
                        "Edit",
                        AuditFixtures.fill(
                                "{'file_path':'/repo/a.yaml','old_string':?,'new_string':?}",
                                "x: 1\nold: 5\nnew: 6",
                                "x: 2\nold: 5\nnew: 6"),
                        "updated ".repeat(900),
                        false)
                .record(
                        "'type':'assistant','message':{'model':'m-1-mini','content':[{'type':'tool_use','id':'open','name':'Write','input':{'file_path':'/repo/b','content':'b'}}]}");
        key = terminal.run("sessions", "--json")
                .json()
                .get("sessions")
                .items()
                .getFirst()
                .text("key");
        page = ServedPage.start(terminal);
    }

    @AfterAll
    static void stop() {
        page.close();
    }

    @Test
    void everythingNeedsTheToken() throws IOException {
        assertThat(page.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        assertThat(page.get(""))
                .contains(" 200 ", "<title>Precedent", "default-src 'none'; script-src 'self';")
                .doesNotContain("unsafe-");
        for (String path : List.of(
                "/",
                "/main.js",
                "/api/sessions",
                "/" + "0".repeat(32) + "/api/sessions",
                page.address().getPath().substring(0, 20) + "/")) {
            assertThat(page.request("GET", path)).as(path).contains(" 403 ", "Open the one that precedent ui printed");
        }
    }

    @Test
    void otherHostsOriginsAndMethodsAreRefused() throws IOException {
        String path = page.address().getPath() + "api/sessions";
        int port = page.address().getPort();
        assertThat(page.request("GET", path, "Host: localhost:" + port, "Origin: http://localhost:" + port))
                .contains(" 200 ", key);
        for (String header : List.of(
                "Host: site.example:" + port,
                "Host: localhost.site.example",
                "Origin: http://site.example",
                "Origin: null",
                "Origin: http://127.0.0.1:1")) {
            assertThat(page.request("GET", path, header))
                    .as(header)
                    .contains(" 403 ")
                    .doesNotContain(key);
        }
        assertThat(page.request("POST", path)).contains(" 405 ").doesNotContain(key);
    }

    @Test
    void thePageCannotWriteOrNameAFileOrTurnMaskingOff() throws IOException {
        for (String query : List.of("forget?session=" + key, "sync", "backup", "sql", "records", "setup", "stop")) {
            assertThat(page.ask(query).get("error").text("kind")).as(query).isEqualTo("not_found");
        }
        for (String query : List.of(
                "search?redact=none",
                "sessions?store=/",
                "sessions?home=/",
                "audit?targets=/",
                "export?out=" + folder.resolve("x.md"),
                "export?yes=true",
                "grep?pattern=x&raw=true")) {
            assertThat(page.ask(query).get("error").text("message")).as(query).startsWith("The page cannot give");
        }
        for (String file : List.of("../setup/pi.js", "%2e%2e/setup/pi.js", "PageServer.class", "lib/none/x.js")) {
            assertThat(page.get(file)).as(file).contains(" 404 ");
        }
    }

    @Test
    void noAnswerHoldsAnyPartOfASecret() throws IOException {
        for (String query : List.of(
                "search?query=deploy",
                "trail?query=deploy",
                "steps?ref=" + key,
                "steps?ref=" + key + "&whole=4",
                "outline?ref=" + key,
                "grep?pattern=deploy",
                "sessions",
                "recap?since=2026-01-01",
                "handoff?session=" + key,
                "audit",
                "export?as=html",
                "export?as=md")) {
            assertThat(page.get("api/" + query))
                    .as(query)
                    .contains(" 200 ")
                    .containsAnyOf("[redacted", "secret-write")
                    .doesNotContain(SECRET.substring(4, 10), SECRET.substring(32));
        }
        assertThat(page.ask("search?query=" + SECRET.substring(0, 12))
                        .get("items")
                        .items())
                .isEmpty();
    }

    @Test
    void pagesHoldEachStepOnceWithItsResult() throws IOException {
        StringBuilder all = new StringBuilder();
        assertThat(page.ask("steps?ref=" + key).number("pages")).isEqualTo(3);
        for (int number = 0; number < 3; number++) {
            page.ask("steps?ref=" + key + "&page=" + number)
                    .get("items")
                    .items()
                    .forEach(item -> all.append(item.text("html")));
        }
        for (int i = 0; i < 120; i++) {
            assertThat(all)
                    .containsOnlyOnce("output " + i + ".")
                    .contains("x; rm -rf /</pre><pre class=\"tool_result\">output " + i + ".");
        }
    }

    @Test
    void aRefOfAResultOpensItsCallWithAllOfItsText() throws IOException {
        assertThat(page.ask("steps?ref=" + key).toString()).doesNotContain("lastword");
        Json opened = page.ask("steps?ref=" + key + ":7");
        assertThat(opened.number("target")).isEqualTo(4);
        assertThat(opened.toString()).contains("lastword");
        assertThat(page.ask("steps?ref=" + key + ":9999").get("error").text("message"))
                .contains("has no line 9999");
    }

    @Test
    void outcomesAndDiffsComeFromTheWholeText() throws IOException {
        List<String> last = page.ask("steps?ref=" + key + "&page=9").get("items").items().reversed().stream()
                .map(item -> item.text("html"))
                .toList();
        assertThat(last.get(2)).contains(">error</span>").doesNotContain("1 failed");
        assertThat(last.get(1)).contains("<ins>+1</ins> <del>−1</del>", "<span>old: 5");
        assertThat(last.get(0)).contains(">no result</span>").doesNotContain(" open>");
    }

    @Test
    void aHitInASideFileOpens() throws IOException {
        String ref = page.ask("search?query=zebra")
                .get("items")
                .items()
                .getFirst()
                .get("excerpt")
                .get("fragments")
                .items()
                .getFirst()
                .text("start");
        Json opened = page.ask("steps?ref=" + ref);
        assertThat(opened.get("file_alone").isTrue()).isTrue();
        assertThat(opened.toString()).contains("zebra");
    }

    @Test
    void aProjectOrAModelCanBeNamedExactly() throws IOException {
        for (String filter : List.of("project=/rep", "project==/repo", "model=m-1", "model==m-1-mini")) {
            assertThat(page.ask("sessions?" + filter).number("total"))
                    .as(filter)
                    .isEqualTo(1);
        }
        for (String filter : List.of("project==/rep", "model==m-1")) {
            assertThat(page.ask("sessions?" + filter).get("error").exists())
                    .as(filter)
                    .isTrue();
        }
    }

    @Test
    void anUnfinishedLastWordIsAPrefixAndAMistakeIsCorrected() throws IOException {
        Json fragment = page.ask("search?query=gatew")
                .get("items")
                .items()
                .getFirst()
                .get("excerpt")
                .get("fragments")
                .items()
                .getFirst();
        assertThat(fragment.get("marks").toString()).isEqualTo("[{\"start\":4,\"end\":11}]");
        assertThat(page.ask("trail?query=gatew").get("items").items()).hasSize(1);
        assertThat(page.ask("search?query=gatewai").get("corrections").text("gatewai"))
                .isEqualTo("gateway");
    }

    @Test
    void aPortThatCannotBeUsedIsAClearError() {
        assertThat(terminal.run("ui", "--no-open", "--port", "" + page.address().getPort())
                        .err())
                .contains("Cannot listen on 127.0.0.1:", "Choose another --port");
        assertThat(terminal.run("ui", "--port", "70000").err()).contains("--port must be 65535 or less");
    }

    @Test
    void theBrowserGetsAnAddressThatWorksOnceAndStopEndsThePage() throws Exception {
        Path opened = folder.resolve("opened");
        Path browser = Files.writeString(
                folder.resolve("browser"), "#!/bin/sh\necho \"$1\" >\"$0.tmp\"; mv \"$0.tmp\" '" + opened + "'\n");
        assertThat(browser.toFile().setExecutable(true)).isTrue();
        Terminal other = new Terminal(terminal.home(), folder.resolve("other"));
        ProcessBuilder command = other.process(List.of(), "ui");
        command.environment().put("BROWSER", browser.toString());
        Process process = command.start();
        try (ServedPage served =
                new ServedPage(process, URI.create(process.inputReader(UTF_8).readLine()))) {
            while (process.isAlive()
                    && (Files.notExists(opened)
                            || !other.run("status", "--json")
                                    .json()
                                    .get("server")
                                    .isObject())) {
                Thread.sleep(50);
            }
            String once = URI.create(Files.readString(opened).strip()).getPath();
            assertThat(once).isNotEqualTo(served.address().getPath());
            assertThat(served.request("GET", once))
                    .contains(" 303 ", served.address().getPath());
            assertThat(served.request("GET", once)).contains(" 403 ");
            other.run("stop");
            assertThat(process.waitFor()).isZero();
        }
    }
}
