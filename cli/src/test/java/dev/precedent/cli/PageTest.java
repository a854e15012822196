package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.StoreLock;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Drives each view of the page in a browser. */
class PageTest {
    private static final String SECRET = "ghp_" + "Zq7Lm2Xw9Rt4Vb6Nc8Kd1Hs3Jf5Gp0YaEuTo";
    private static final String MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    private static final String PLANTED = "planted " + MARKUP + " " + SECRET;
    private static final String HITS = ".list > li";

    @TempDir
    static Path folder;

    static Terminal terminal;
    static ServedPage page;
    static Chromium browser;
    static AuditFixtures running;

    @BeforeAll
    static void start() throws IOException {
        browser = Chromium.start(folder);
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        session(AuditFixtures.Agent.CLAUDE, 1)
                .user("Choose a queue for the invoices")
                .assistant("| Queue | Verdict |\n|---|---|\n| rabbit | chosen |\n\n```js\nconst queue = 1;\n```")
                .edit("/repo/queue.js", "keep\nlet size = 1;", "keep\nlet size = 2;")
                .shell("make queue", 2, "no rule for queue")
                .shell("cat log", 0, "line\n".repeat(2000) + "the very end")
                .user("Thanks, ship it");
        session(AuditFixtures.Agent.CODEX, 2)
                .user("Is the rabbit queue still right?")
                .assistant("It is.");
        session(AuditFixtures.Agent.CODEX, 3).user("Is the rabbit queue still right?");
        session(AuditFixtures.Agent.CLAUDE, 4)
                .user(PLANTED)
                .record(
                        "'type':'assistant','cwd':?,'message':{'id':'m','model':?,'usage':{'input_tokens':5},'content':[{'type':'text','text':?}]}",
                        "/repo",
                        PLANTED,
                        PLANTED + "\n\n[link](javascript:alert(3)) ![picture](https://site.example/p.png)")
                .call(MARKUP, AuditFixtures.fill("{'text':?}", PLANTED), PLANTED, true)
                .edit("/elsewhere/" + MARKUP, "a", PLANTED)
                .shell("git push --force # " + PLANTED, 0, PLANTED);
        AuditFixtures lengthy = session(AuditFixtures.Agent.CLAUDE, 5);
        for (int i = 1; i <= 1500; i++) {
            lengthy.user("Task " + i + ".").assistant(i % 700 == 0 ? "Needle " + i + "." : "Finished " + i + ".");
        }
        running = session(AuditFixtures.Agent.CLAUDE, 6).user("Start the migration");
        session(AuditFixtures.Agent.PI, 7)
                .user("Paint it red")
                .assistant("Painted red.")
                .raw(
                        AuditFixtures.fill(
                                "{'type':'message','id':'again','parentId':null,'message':{'role':'user','content':'Paint it blue'}}\n"));
        Files.writeString(
                running.file().resolveSibling("wide.jsonl"), "{\"type\":\"user\"}\n", StandardCharsets.UTF_16);
        try (Stream<Path> demo = Files.walk(Terminal.DEMO)) {
            for (Path file : demo.filter(Files::isRegularFile).toList()) {
                Path copy = terminal.home().resolve(Terminal.DEMO.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        terminal.run("sync");
        page = ServedPage.start(terminal);
    }

    private static AuditFixtures session(AuditFixtures.Agent agent, int number) {
        return new AuditFixtures(terminal.home(), agent, number);
    }

    @AfterEach
    void theBrowserHasNoComplaint() {
        assertThat(browser.complaints()).isEmpty();
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(page).ifPresent(ServedPage::close);
        Optional.ofNullable(browser).ifPresent(Chromium::close);
    }

    @Test
    void searchFollowsTypingAndFiltersAndHasAnAddress() {
        browser.open(page, "");
        browser.expect(HITS, "Choose a queue");
        browser.press("rabb");
        browser.expect("mark", "rabbit");
        browser.expect(".copies", "1 copy");
        browser.expect(".coverage", "coverage: INCOMPLETE", "1 gap");
        browser.choose("Agent", "claude");
        browser.expectCount(HITS, 1);
        browser.driver().navigate().refresh();
        browser.expectCount(HITS, 1);
        browser.choose("Role", "Prompts");
        browser.expect(".state", "No matches");
        browser.driver().navigate().back();
        browser.driver().navigate().back();
        browser.expectCount(HITS, 2);
        assertThat(browser.run("return [...document.querySelectorAll('input, select')].map(one => one.value).join('')"))
                .isEqualTo("rabb");
        browser.driver().navigate().forward();
        browser.expectCount(HITS, 1);

        browser.open(page, "search?q=queue");
        browser.choose("Outcome", "Failed");
        browser.choose("Project", "repo");
        browser.expect(HITS, "no rule for queue");
        browser.eventually(() -> assertThat(browser.texts(HITS)).allMatch(hit -> hit.contains("failed")));
        browser.choose("Time", "Today");
        browser.expect(".state", "No matches");
    }

    @Test
    void aTrailIsInOrderOfTime() {
        browser.open(page, "search?q=backoff");
        browser.click("button", "Trail");
        browser.eventually(
                () -> assertThat(browser.texts(".trail time")).isSorted().contains("2026-03-04", "2026-03-19"));
    }

    @Test
    void theKeyboardLeadsFromSearchToAHitAndBack() {
        browser.open(page, "projects");
        browser.expect(HITS, "shop");
        browser.press("/", "queue", Keys.ENTER);
        browser.expectCount("[data-item]:focus", 1);
        browser.press("j", "j", "k");
        String second = (String) browser.run("return document.querySelectorAll('[data-item]')[1].getAttribute('href')");
        browser.press(Keys.ENTER);
        browser.expectRoute(second);
        browser.expect(".target:focus", "queue");
        browser.press(Keys.ESCAPE);
        browser.expectCount("[href='" + second + "']:focus", 1);
    }

    @Test
    void theReaderShowsTablesCodeDiffsAndFoldedCalls() {
        browser.open(page, "session/00000001");
        browser.expect(".markdown td", "rabbit", "chosen");
        browser.expect(".hljs-keyword", "const");
        assertThat(browser.texts(".diff :is(del, ins)")).containsExactly("let size = 1;\n", "let size = 2;\n");
        browser.expect("summary:has(.outcome.error)", "make queue");
        assertThat(browser.texts("pre.tool_result")).isEmpty();
        browser.click("summary", "cat log");
        browser.click("button", "Show all");
        browser.expect("pre.tool_result", "the very end");
        browser.click("button", "Messages only");
        browser.expectCount("details.step", 0);
        browser.click("nav a", "Thanks, ship it");
        browser.expect(".target", "Thanks, ship it");
    }

    @Test
    void subagentsAreLinksAndUndoneBranchesAreMarked() {
        browser.open(page, "session/986debc2");
        browser.click(".relatives a", "subagent");
        browser.expect("#side", "Subagent of");
        browser.open(page, "session/00000007");
        browser.expect(".undone", "Painted red.", "undone");
        browser.expect("section:not(.undone)", "Paint it blue");
    }

    @Test
    void aLongSessionOpensAtItsRefAndKeepsFewStepsWhileItScrolls() {
        browser.open(page, "session/00000005:1000");
        browser.expectInView(".target", "Task 500.");
        browser.eventually(() -> {
            browser.run("scrollBy(0, 2000)");
            assertThat(browser.texts(".typed")).anyMatch(text -> text.matches("Task 7\\d\\d\\."));
        });
        assertThat(browser.texts(".typed"))
                .hasSizeLessThan(200)
                .isSorted()
                .doesNotHaveDuplicates()
                .doesNotContain("Task 500.");
        browser.press("G");
        browser.expectInView(".item", "Finished 1500.");
        browser.eventually(() -> assertThat((Long) browser.run("return history.state.place.index"))
                .isGreaterThan(2950));
        browser.driver().navigate().refresh();
        browser.expectInView(".item", "Finished 1500.");

        browser.open(page, "session/00000005:2000");
        browser.expectInView(".target", "Task 1000.");
        browser.press("/", "needle");
        browser.expect(".finder", "2 of 2");
        browser.expectInView(".target", "Needle 1400.");
        browser.eventually(() -> assertThat((Long) browser.run("return history.state.place.index"))
                .isGreaterThan(2790));
        browser.driver().navigate().refresh();
        browser.expect(".finder", "2 of 2");
        browser.press("n");
        browser.expectInView(".target", "Needle 700.");
        assertThat(browser.run("return [...CSS.highlights.get('found')].join()"))
                .isEqualTo("Needle");
    }

    @Test
    void jumpsThatOvertakeEachOtherLeaveTheStepsInOrder() {
        browser.open(page, "session/00000005");
        browser.expect("#side nav", "Task 1000.");
        browser.run("""
     const real = fetch;
     window.fetch = (address, options) => real(address, options).then((reply) => new Promise((done) => setTimeout(done, 300, reply)));
     const links = document.querySelectorAll('#side nav a');
     links[100].click();
     links[333].click();
     setTimeout(() => scrollBy(0, 9000), 50);""");
        browser.expectInView(".target", "Task 1000.");
        browser.eventually(() -> assertThat(browser.texts(".typed")).contains("Task 1001."));
        assertThat(browser.texts(".typed"))
                .doesNotHaveDuplicates()
                .allMatch(text -> text.matches("Task (9\\d\\d|10\\d\\d)\\."));
    }

    @Test
    void aPastedRefOpensItsPlace() {
        String ref = terminal.run("search", "ship", "--session", "00000001", "--json")
                .json()
                .get("hits")
                .items()
                .getFirst()
                .text("ref");
        browser.open(page, "search?q=" + ref);
        browser.click("[data-item]", "Choose a queue");
        browser.expect(".target", "Thanks, ship it");
    }

    @Test
    void aRunningSessionGrows() {
        browser.open(page, "session/00000006");
        browser.expect(".item", "Start the migration");
        running.assistant("Working.\n\n".repeat(60))
                .shell("migrate", 1, "locked")
                .user("Try once more");
        browser.expectInView(".item", "Try once more");
        browser.expect("summary:has(.outcome.error)", "migrate");
        browser.expect("#side nav", "Try once more");
    }

    @Test
    void refsCommandsAndHandoffsAreCopiedAndASessionIsExported() throws IOException {
        browser.open(page, "session/00000001");
        browser.driver().setPermission("clipboard-read", "granted");
        browser.click(".ref", ":2");
        String ref = browser.texts(".ref").getFirst();
        expectCopied(ref);
        browser.click("button", "Resume command");
        expectCopied("cd /repo && claude --resume 00000001-");
        browser.click("button", "Handoff");
        expectCopied("Choose a queue for the invoices");

        browser.click("button", "HTML");
        Path file = folder.resolve(ref.replace(":2", ".html"));
        browser.eventually(() -> assertThat(file).isNotEmptyFile());
        browser.driver().get(file.toUri().toString());
        browser.expect(".markdown td", "rabbit");
        browser.expect(".diff ins", "let size = 2;");
    }

    private static void expectCopied(String text) {
        browser.eventually(() -> assertThat((String) browser.run("return navigator.clipboard.readText()"))
                .contains(text));
    }

    @Test
    void anExportedPageHasAnOutline() {
        terminal.run("export", "00000005", "--out", folder + "/long.html");
        browser.driver().get(folder.resolve("long.html").toUri().toString());
        browser.click(".outline a", "Task 900.");
        browser.expectInView(":target", "Task 900.");
    }

    @Test
    void aProjectLeadsToItsSessionsAndItsRecap() {
        browser.open(page, "projects");
        browser.click("[data-item]", "shop");
        browser.expect(HITS, "Simplify payment client");
        assertThat(browser.texts(HITS + " .facts")).allMatch(facts -> facts.startsWith("shop"));
        browser.click("button", "Recap");
        browser.expect(".day", "2026-");
        browser.press("j", Keys.ENTER);
        browser.expectCount(".target .user", 1);
    }

    @Test
    void usageAgreesWithTheCommandAndLeadsToSessions() {
        browser.open(page, "usage");
        browser.expect(
                ".totals",
                "$%.2f"
                        .formatted(Double.valueOf(terminal.run("usage", "--json")
                                .json()
                                .get("total")
                                .text("estimated_cost"))));
        browser.click("button", "Agent");
        browser.click(".shares a", "codex");
        browser.expectRoute("sessions?agent=codex");
        browser.expect(HITS, "Simplify payment client");

        browser.open(page, "usage?project=shop&since=2026-03-19&until=2026-03-19&by=agent&measure=tokens");
        browser.eventually(() -> assertThat(browser.run("return globalThis.Chart?.getChart('chart')?.data.labels"))
                .isEqualTo(List.of("2026-03-19")));
        new Actions(browser.driver())
                .click(browser.driver().findElement(By.id("chart")))
                .perform();
        browser.expectRoute("sessions?project=shop&agent=codex&since=2026-03-19&until=2026-03-19");
        browser.expect(HITS, "$", "tokens");
        browser.expectCount(HITS, 1);
    }

    @Test
    void aFindingLeadsToItsPlaceAndAGapHasItsRemedy() {
        browser.open(page, "audit");
        browser.click("[data-item]", "git push --force");
        browser.expect(".target pre", "git push --force");
        browser.click("nav a", "Health");
        browser.expect(".gap", "unreadable", "UTF-16", "wide.jsonl", "Fix that in the file");
        browser.expect("table", "claude", "codex", "pi");
    }

    @Test
    void plantedMarkupStaysTextAndSecretsAreMaskedInEveryView() {
        for (String route : List.of(
                "search?q=planted",
                "search?q=planted&as=trail",
                "session/00000004",
                "sessions",
                "sessions?as=recap&since=2026-01-01",
                "usage?by=model",
                "audit")) {
            browser.open(page, route);
            browser.expect("#content", "<img src=x", "[redacted");
            assertThat(browser.driver().getPageSource()).as(route).doesNotContain(SECRET.substring(4, 12));
            assertThat(
                            browser.run(
                                    "return document.querySelectorAll('main :is(img, script, [onerror], [href^=javascript])').length"))
                    .as(route)
                    .isEqualTo(0L);
            assertThat(
                            browser.run(
                                    "return performance.getEntriesByType('resource').every(one => one.name.startsWith(location.origin))"))
                    .isEqualTo(true);
        }
    }

    @Test
    void everyViewFitsANarrowWindowAndLabelsItsControls() {
        browser.resize(420);
        try {
            for (String route : List.of(
                    "search?q=queue&until=2030-01-01",
                    "session/00000001",
                    "projects",
                    "sessions",
                    "usage",
                    "audit",
                    "health")) {
                browser.open(page, route);
                browser.eventually(
                        () -> assertThat(browser.texts("[data-item]")).isNotEmpty());
                assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth"))
                        .as(route)
                        .isEqualTo(true);
                browser.eventually(
                        () -> assertThat(browser.driver().findElements(By.cssSelector("input, select, button")))
                                .as(route)
                                .filteredOn(control -> control.isDisplayed())
                                .allMatch(control -> control.getAccessibleName().length() > 2));
            }
        } finally {
            browser.resize(1280);
        }
    }

    @Test
    void theThemeCanBeSwitchedAndStays() {
        browser.open(page, "search");
        String background = "return getComputedStyle(document.body).backgroundColor";
        Object first = browser.run(background);
        browser.click("#top button", "◐");
        Object second = browser.run(background);
        browser.driver().navigate().refresh();
        assertThat(browser.run(background)).isEqualTo(second).isNotEqualTo(first);
    }

    @Test
    void mistakesAndAServerThatHasGoneAreExplained() throws IOException {
        browser.open(page, "session/no-such-title");
        browser.expect(".state", "no-such-title", "Try again");
        browser.open(page, "nowhere");
        browser.expect(".state", "There is no such view");
        try (ServedPage empty = ServedPage.start(
                new Terminal(Files.createDirectory(folder.resolve("nobody")), folder.resolve("empty")))) {
            browser.open(empty, "search");
            browser.expect(".state", "No transcripts found", "precedent agents");
        }
        browser.press("queue");
        browser.expect(".state", "Precedent has stopped. Run precedent ui again");
        browser.expect("#banner", "Precedent has stopped");
        browser.driver().get("about:blank");
        assertThat(browser.complaints()).allMatch(message -> message.contains("Failed to load resource"));
    }

    @Test
    void aFirstSyncShowsItsProgressAndThenTheSessions() throws IOException {
        Terminal fresh = new Terminal(Terminal.DEMO, folder.resolve("fresh"));
        new Terminal(Files.createDirectory(folder.resolve("bare")), fresh.store()).run("sync");
        try (StoreLock writing = StoreLock.acquire(new Store(fresh.store()), StoreLock.Purpose.WRITE, notice -> {});
                ServedPage waiting = ServedPage.start(fresh)) {
            browser.eventually(() -> assertThat(
                            fresh.run("status", "--json").json().get("watching").isTrue())
                    .isTrue());
            browser.open(waiting, "search");
            browser.expect("#banner", "Reading your history", "0 of ");
            browser.expect(".state", "Nothing has been read yet");
            writing.close();
            browser.expect(HITS, "Simplify payment client");
            browser.expectCount("#banner p", 0);
            browser.driver().get("about:blank");
        }
    }
}
