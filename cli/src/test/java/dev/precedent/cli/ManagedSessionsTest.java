package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.model.ProcessIdentity;
import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.SessionLogs;
import dev.precedent.indexer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that manage sessions, with stand-ins for the agents. What starts an agent goes through the launcher. */
@Timeout(120)
class ManagedSessionsTest {
    private static final String SECRET = "ghp_" + "Zq7Lm2Xw9Rt4Vb6Nc8Kd1Hs3Jf5Gp0YaEuTo";

    @TempDir
    Path temporary;

    Checkout checkout;
    Path home;
    Path project;
    Terminal terminal;

    @BeforeEach
    void install() throws IOException {
        checkout = Checkout.in(temporary);
        for (String agent : List.of("claude", "codex", "pi")) {
            checkout.script("tools/" + agent, Files.readString(Path.of("src/test/agents/stand-in")));
        }
        home = Files.createDirectory(checkout.folder().resolve("home"));
        project = Files.createDirectory(checkout.folder().resolve("my project"));
        terminal = new Terminal(home, checkout.folder().resolve("store"));
    }

    @AfterEach
    void endAgents() {
        run("ps", "--json")
                .json()
                .get("processes")
                .items()
                .forEach(process -> run("remove", process.text("session"), "--yes"));
    }

    /** Runs in this process, with only the stand-ins on the PATH. */
    private Terminal.Result run(String... arguments) {
        return terminal.run(
                Map.of("PATH", checkout.folder().resolve("tools").toString()),
                Invocation.Terminals.NONE,
                "",
                arguments);
    }

    private ProcessBuilder command(String... arguments) {
        ProcessBuilder command = checkout.command(Stream.concat(
                        Stream.of(
                                "--home",
                                home.toString(),
                                "--store",
                                terminal.store().toString()),
                        Stream.of(arguments))
                .toList());
        command.environment()
                .putAll(Map.of(
                        "API_KEY",
                        "mine",
                        "CLAUDE_CODE_SESSION_ID",
                        "outer",
                        "CODEX_HOME",
                        "/elsewhere",
                        "TMUX_TMPDIR",
                        checkout.folder().toString()));
        return command;
    }

    private Terminal.Result launch(String... arguments) throws Exception {
        return Checkout.run(command(arguments));
    }

    private Terminal.Result wake(String name, String message, String... more) throws Exception {
        return launch(Stream.concat(Stream.of("wake", name, "--headless", "--message", message), Stream.of(more))
                .toArray(String[]::new));
    }

    private Terminal.Result create(String name, String agent, String... more) {
        return run(Stream.concat(
                        Stream.of("new", name, "--agent", agent, "--cwd", project.toString(), "--json"),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    private String call(String part) throws IOException {
        return Files.readString(home.resolve("calls/" + part));
    }

    private List<String> names(String... filters) {
        return run(Stream.concat(Stream.of("sessions", "--json"), Stream.of(filters))
                        .toArray(String[]::new))
                .json()
                .get("sessions")
                .items()
                .stream()
                .map(session -> session.text("name"))
                .toList();
    }

    private Path transcript(String name) {
        return Path.of(run("sessions", name, "--json")
                .json()
                .get("sessions")
                .items()
                .getFirst()
                .text("file"));
    }

    private List<String> states() {
        return run("ps", "--all", "--json").json().get("processes").items().stream()
                .map(process -> process.text("state"))
                .toList();
    }

    private void awaitMessage(String name) throws InterruptedException {
        while (!run("read", name).out().contains("sleep")) {
            Thread.sleep(50);
        }
    }

    @Test
    void aNewSessionIsFoundByNameAndMetadataBeforeItHasRun() {
        create(
                "review",
                "codex",
                "--meta",
                "agent.name=old",
                "--meta",
                "{\"agent\":{\"name\":\"ikma\",\"level\":2}}",
                "--meta",
                "ci.token=" + SECRET);
        create("other", "pi");
        assertThat(names("--meta", "session.meta.agent.name=ikma")).containsExactly("review");
        assertThat(names("--agent", "pi", "--project", "my project", "--since", "today"))
                .containsExactly("other");
        assertThat(run("meta", "REVIEW", "--field", "agent").out()).isEqualTo("{\"name\":\"ikma\",\"level\":2}\n");
        assertThat(run("meta", "review", "--field", "absent").status()).isEqualTo(1);
        assertThat(run("meta", "review").out()
                        + run("meta", "review", "--json").out()
                        + run("sessions", "review").out())
                .contains("[redacted")
                .doesNotContain(SECRET);
        assertThat(names("--meta", "session.meta.ci.token=" + SECRET)).isEmpty();
        assertThat(run("read", "review").err()).contains("has no transcript yet");
        run("remove", "review", "--yes");
        assertThat(create("review", "pi").status()).isZero();
    }

    @Test
    void aMistakeLeavesNothingHalfMade() throws Exception {
        create("taken", "claude");
        Files.writeString(project.resolve("prompt"), "Be brief.");
        assertThat(create("Taken", "pi").err()).contains("is taken");
        assertThat(create("a", "gemini").err()).contains("needs the program gemini");
        assertThat(create("a", "zed").err()).contains("cannot run 'zed'");
        assertThat(create("a", "gemini", "--system-prompt-file", project + "/prompt")
                        .err())
                .contains("cannot be given a system prompt");
        assertThat(create("a", "pi", "--cwd", project + "/gone").err()).contains("There is no folder");
        assertThat(create("a", "pi", "--meta", "{broken").err()).contains("not a valid JSON object");
        assertThat(create("a\nb", "pi").err()).contains("one line");
        assertThat(run("wake", "taken", "--headless").err()).contains("--headless needs a --message");
        assertThat(run("wake", "taken", "fix", "it").err()).contains("does not take 'fix'");
        assertThat(run("wake", "taken", "--background").err()).contains("needs the program tmux");
        assertThat(run("wake", "taken", "--os-user", "robot").err()).contains("needs the program sudo");
        Files.writeString(home.resolve("config"), "exclude = " + project + "\n");
        assertThat(create("a", "pi", "--config", home + "/config").err()).contains("The configuration excludes");
        Files.move(project, project.resolveSibling("moved"));
        assertThat(run("wake", "taken").err()).contains("my project is gone");
        assertThat(names()).containsExactly("taken");
        assertThat(names("--live")).isEmpty();
        assertThat(run("meta", "taken", "--field", "wakes").out()).isEqualTo("[]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "pi"})
    void aSessionKeepsItsTranscriptAndSystemPromptAndGetsItsContextOnce(String agent) throws Exception {
        Files.writeString(project.resolve("prompt"), "\uFEFFBe brief.\r\n");
        String id = create(
                        "work", agent, "--system-prompt-file", project + "/prompt", "--context", "The tests are slow.")
                .json()
                .text("session");
        Files.delete(project.resolve("prompt"));
        assertThat(wake("work", "--help $(touch ran)", "--meta", "by=me").out())
                .isEqualTo("answer from " + agent + "\n");
        assertThat(call("message")).containsSubsequence("The tests are slow.", "--help $(touch ran)");
        assertThat(call("environment"))
                .contains("API_KEY=mine", "HOME=" + home)
                .doesNotContain("outer", "/elsewhere", "LC_ALL");

        Terminal.Result second =
                wake(id, "now fail", "--json", "--model", "m2", "--meta", "by=ci", "--", "--own", "flag");
        assertThat(second.status()).isEqualTo(7);
        assertThat(second.json().number("exit_code")).isEqualTo(7);
        assertThat(call("message")).isEqualTo("now fail");
        assertThat(call("arguments"))
                .contains("Be brief.", "--model\nm2\n", "--own\nflag\n")
                .doesNotContain("\r", "\uFEFF");
        assertThat(run("read", "work", "--role", "user", "--json")
                        .json()
                        .get("entries")
                        .items())
                .extracting(entry -> entry.text("text"))
                .containsExactly("--help $(touch ran)", "now fail");
        assertThat(names("--meta", "wake[-1].meta.by=ci")).containsExactly("work");
        assertThat(names("--meta", "wake[-1].meta.by=me")).isEmpty();
        assertThat(states()).containsExactly("ended", "ended");
    }

    @Test
    void anInteractiveMessageIsAnArgumentAfterTheDashes() throws Exception {
        run("new", "--agent", "claude", "--cwd", project.toString(), "--", "-name");
        launch("wake", "--message", "--dangerously-skip-permissions", "--", "-name");
        assertThat(call("arguments")).matches("--session-id\n[0-9a-f-]{36}\n--\n--dangerously-skip-permissions\n");
    }

    @Test
    void twoSessionsWhoseAgentChoosesTheIdEachFindTheirOwn() throws Exception {
        create("one", "codex", "--context", "A long context. ".repeat(2000));
        create("two", "codex");
        wake("one", "first sleep", "--background");
        wake("two", "second sleep", "--background");
        awaitMessage("one");
        awaitMessage("two");
        assertThat(run("forget", "one", "--yes").err()).contains("is running, so nothing was erased");
        assertThat(run("read", "one").out()).contains("first").doesNotContain("second");
        assertThat(run("read", "two").out()).contains("second").doesNotContain("first");
    }

    @Test
    void aLiveSessionIsNotWokenAgainAndRemoveEndsIt() throws Exception {
        create("work", "claude");
        long pid = wake("work", "sleep", "--background", "--json").json().number("pid");
        awaitMessage("work");
        assertThat(names("--live")).containsExactly("work");
        assertThat(run("wake", "work").err()).contains("already running, as process " + pid);
        assertThat(run("remove", "work").status()).isEqualTo(2);
        assertThat(run("remove", "sleep", "--yes").err()).contains("only a whole name");
        assertThat(states()).containsExactly("live");
        ProcessHandle supervisor = ProcessHandle.of(pid).orElseThrow().parent().orElseThrow();
        List<ProcessIdentity> all = Stream.concat(Stream.of(supervisor), supervisor.descendants())
                .map(process -> ProcessIdentity.of(process.pid()))
                .toList();
        Path file = transcript("work");
        assertThat(run("remove", "work", "--transcript", "--yes").out())
                .contains("ended process " + pid, "deleted " + file);
        assertThat(file).doesNotExist();
        assertThat(all.subList(1, all.size())).noneMatch(ProcessIdentity::isRunning);
        while (all.getFirst().isRunning()) {
            Thread.sleep(50);
        }
        assertThat(terminal.store().resolve("sessions")).isEmptyDirectory();
        assertThat(names()).isEmpty();
    }

    @Test
    void aReusedProcessIdIsNeitherLiveNorEnded() throws Exception {
        create("work", "pi");
        Process other = new ProcessBuilder("sleep", "600").start();
        try {
            SessionLogs logs = new SessionLogs(new Store(terminal.store()));
            logs.append(
                    logs.all().getFirst().key(),
                    Json.of("{\"type\":\"process_start\",\"wake\":\"w\",\"pid\":" + other.pid()
                                    + ",\"pid_start_time\":\"linux:1\"}")
                            .decoded());
            assertThat(states()).containsExactly("dead");
            assertThat(run("remove", "work", "--yes").status()).isZero();
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroy();
        }
    }

    @Test
    void aTimeoutEndsTheRunAndWaitSeesTheEnd() throws Exception {
        create("work", "pi");
        assertThat(wake("work", "sleep", "--timeout", "1").status()).isEqualTo(124);
        assertThat(run("ps", "--all").out()).contains("ended, timed out");
        Terminal.Result failed = run("wait", "work", "--ended");
        assertThat(failed.out()).contains("status 124");
        assertThat(failed.status()).isEqualTo(1);
        Json started = wake("work", "go on", "--background", "--json").json();
        assertThat(run("wait", "work", "--ended", "--timeout", "60").out()).contains("answer from pi");
        assertThat(Path.of(started.text("output"))).hasContent("answer from pi");
    }

    @Test
    void anInteractiveBackgroundRunIsInTmuxWithTheCallersEnvironment() throws Exception {
        ProcessBuilder tmux = command().command("sh", "-c", "tmux \"$@\"", "-", "new-session", "-d", "-s", "older");
        tmux.environment().remove("API_KEY");
        assumeTrue(Checkout.run(tmux).status() == 0, "tmux is not installed");
        try {
            create("work", "pi");
            String name = launch("wake", "work", "--background", "--message", "sleep;", "--json")
                    .json()
                    .text("tmux");
            awaitMessage("work");
            assertThat(Checkout.run(tmux.command("tmux", "list-sessions")).out())
                    .contains(name);
            assertThat(call("environment")).contains("API_KEY=mine", "TMUX_PANE=");
            assertThat(call("message")).isEqualTo("sleep;");
            run("remove", "work", "--yes");
            while (Checkout.run(tmux).out().contains(name)) {
                Thread.sleep(50);
            }
        } finally {
            Checkout.run(tmux.command("tmux", "kill-server"));
        }
    }

    @Test
    void anotherUserGetsNoneOfTheCallersEnvironment() throws Exception {
        Path other = Files.createDirectory(checkout.folder().resolve("robot"));
        checkout.script(
                "tools/sudo",
                "#!/bin/sh\nprintf '%%s ' \"$@\" >'%1$s/sudo'\nshift 5\nHOME='%1$s' exec \"$@\"\n".formatted(other));
        create("work", "claude");
        wake("work", "hello", "--os-user", "robot");
        assertThat(other.resolve("sudo"))
                .content()
                .startsWith("-n -H -u robot -- " + checkout.folder().resolve("tools/claude"));
        assertThat(other.resolve("calls/environment")).content().doesNotContain("API_KEY", "JAVA_HOME", "tools:");
        wake("work", "again", "--os-user", "robot");
        assertThat(other.resolve("calls/arguments")).content().contains("--resume");
    }

    @Test
    void aCopyIsTheAgentsOwnForkOrStartsFromTheHandoff() throws Exception {
        create("work", "claude", "--meta", "team=pay");
        wake("work", "Move the invoices to the queue");
        assertThat(launch("copy", "work", "--context", "Try batches.", "--json")
                        .json()
                        .get("forked")
                        .isTrue())
                .isTrue();
        run("copy", "work", "--agent", "pi", "--name", "elsewhere");
        run("remove", "work", "--transcript", "--yes");
        wake("work-copy", "go on");
        assertThat(call("message")).contains("Try batches.").doesNotContain("invoices");
        assertThat(run("read", "work-copy").out()).contains("Move the invoices", "go on");
        wake("elsewhere", "go on");
        assertThat(call("message")).containsSubsequence("Move the invoices", "go on");
        assertThat(names("--meta", "session.meta.team=pay")).containsExactlyInAnyOrder("work-copy", "elsewhere");
    }

    @Test
    void aForkThatRefersToItsParentKeepsItAndBringsItBack() throws Exception {
        create("work", "codex");
        wake("work", "hello");
        launch("copy", "work");
        Path parent = transcript("work");
        assertThat(run("remove", "work", "--transcript", "--yes").err())
                .contains("cannot be resumed without this transcript");
        Files.delete(parent);
        assertThat(run("wake", "work-copy").err()).contains("precedent resume");
        run("resume", "work-copy", "--print");
        assertThat(parent).exists();
    }

    @Test
    void aBackupKeepsLogsAndABundleHoldsOnlyItsSession() throws Exception {
        create("work", "pi", "--meta", "a=1");
        create("unstarted", "claude");
        wake("work", "hello");
        String all = checkout.folder() + "/all.zip";
        String bundle = checkout.folder() + "/one.zip";
        run("backup", all);
        assertThat(run("backup", all, "--session", "work").err()).contains("holds other sessions");
        run("backup", bundle, "--session", "work");
        byte[] original = Files.readAllBytes(transcript("work"));
        Path relative = home.relativize(transcript("work"));

        terminal = new Terminal(
                Files.createDirectory(checkout.folder().resolve("second")),
                checkout.folder().resolve("second store"));
        run("restore", bundle);
        assertThat(names()).containsExactly("work");
        assertThat(run("backup", all).err()).contains("only good copy");
        assertThat(run("resume", "work", "--print").out())
                .contains(terminal.home().resolve(relative).toString());
        assertThat(terminal.home().resolve(relative)).hasBinaryContent(original);
        run("restore", all);
        assertThat(names()).containsExactlyInAnyOrder("work", "unstarted");
        assertThat(states()).containsExactly("ended");
        run("forget", "unstarted", "--yes");
        run("restore", all);
        assertThat(names()).containsExactly("work");
    }
}
