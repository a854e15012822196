package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only real processes can show: signals, and locks that die with their holder. */
@Timeout(300)
class ProcessTest {
    /** The full run is {@code -Dprecedent.kills=200}, with {@code -Dprecedent.home} naming a copy of real transcripts. */
    private static final int KILLS = Integer.getInteger("precedent.kills", 15);

    @TempDir
    Path folder;

    @Test
    void aWatcherIsSeenFromOutsideAndStopsCleanlyOnSigterm() throws Exception {
        Terminal terminal = new Terminal(Terminal.DEMO, folder.resolve("store"));
        Process watcher = terminal.start("watch");
        try (BufferedReader log = watcher.inputReader(UTF_8)) {
            assertThat(log.readLine()).contains("watching");
            assertThat(log.readLine()).contains("from 7 files");
            assertThat(terminal.run("status", "--json").json().get("watching").isTrue())
                    .isTrue();
            watcher.toHandle().destroy();
            assertThat(watcher.waitFor()).isZero();
        } finally {
            watcher.destroyForcibly();
        }
        assertThat(terminal.run("status", "--json").json().get("watching").isFalse())
                .isTrue();
    }

    @Test
    void aLineThatIsTooLongForTheHeapIsAGap() throws Exception {
        Path project = Files.createDirectories(folder.resolve("home/.claude/projects/-work-shop"));
        String line = "{\"uuid\":\"%s\",\"type\":\"user\",\"message\":{\"content\":\"%s\"}}\n";
        Files.writeString(
                project.resolve("a.jsonl"),
                line.formatted("a", "some filler ".repeat(3_500_000)) + line.formatted("b", "afterwards"));
        Terminal terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        Process search = terminal.start(List.of("-Xmx256m"), "search", "afterwards", "--timeout", "200");
        assertThat(new String(search.getInputStream().readAllBytes(), UTF_8))
                .contains("1 hit", "INCOMPLETE", "with more memory");
        assertThat(search.waitFor()).isZero();
        assertThat(terminal.start(List.of("-Xmx256m"), "forget", "a", "--yes").waitFor())
                .isZero();
        assertThat(terminal.run("status", "--json").json().number("entries")).isZero();
    }

    @Test
    void theServerFollowsANewExclusion() throws Exception {
        Path project = Files.createDirectories(folder.resolve("home/.claude/projects/-work"));
        Path configuration = Files.createDirectories(folder.resolve("home/.config/precedent"))
                .resolve("config");
        String line = "{\"uuid\":\"u\",\"cwd\":\"/work/%1$s\",\"type\":\"user\",\"message\":{\"content\":\"%1$s\"}}\n";
        Terminal terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        Process server = terminal.start("watch");
        try {
            Files.writeString(project.resolve("a.jsonl"), line.formatted("first"));
            awaitSynced(terminal, "first");
            Files.writeString(configuration, "exclude = /work/private\n");
            Files.writeString(project.resolve("b.jsonl"), line.formatted("private"));
            Files.writeString(project.resolve("c.jsonl"), line.formatted("last"));
            awaitSynced(terminal, "last");
            assertThat(terminal.run("stop").out()).contains("pid " + server.pid());
            assertThat(server.waitFor()).isZero();
        } finally {
            server.destroyForcibly();
        }
        assertThat(terminal.run("status", "--json").json().number("entries")).isEqualTo(2);
    }

    private static void awaitSynced(Terminal terminal, String word) throws InterruptedException {
        while (terminal.run("search", word, "--no-sync", "--json")
                .json()
                .get("hits")
                .items()
                .isEmpty()) {
            Thread.sleep(100);
        }
    }

    @Test
    @Timeout(7200)
    void aStoreSurvivesKillsAtRandomMoments() throws Exception {
        Random random = new Random(Long.getLong("precedent.seed", 1));
        Path original = Path.of(System.getProperty("precedent.home", Terminal.DEMO.toString()));
        Terminal victim = new Terminal(folder.resolve("home"), folder.resolve("store"));
        Terminal clean = new Terminal(victim.home(), folder.resolve("clean"));
        List<String> forgotten = new ArrayList<>();
        long lifetime = 1;
        for (int kills = 0, round = 0; kills < KILLS; round++) {
            // Transcripts arrive in slices, so that each pass appends, and has small frames to repack.
            grow(original, victim.home(), Math.min(1, (kills + 1.0) / KILLS));
            List<String> command = command(round, victim, forgotten);
            long start = System.nanoTime();
            Process process = victim.start(command.toArray(String[]::new));
            if (process.waitFor(
                    round == 0 ? Long.MAX_VALUE : random.nextLong(lifetime / 3, lifetime), TimeUnit.NANOSECONDS)) {
                assertThat(process.exitValue()).as("%s", command).isZero();
                lifetime = System.nanoTime() - start;
            } else {
                process.destroyForcibly().waitFor();
                lifetime += lifetime / 8;
                kills++;
            }
            Terminal.Result doctor = victim.run("doctor");
            assertThat(doctor.status())
                    .as("after %s in round %d: %s", command, round, doctor.out())
                    .isZero();
        }
        grow(original, victim.home(), 1);
        for (String session : forgotten) {
            victim.run("forget", "--yes", session);
            clean.run("forget", "--yes", session);
        }
        assertThat(counts(victim)).isEqualTo(counts(clean));
        assertThat(victim.run("doctor").status()).isZero();
    }

    private static List<String> command(int round, Terminal victim, List<String> forgotten) {
        if (round % 4 < 3) {
            return List.of(List.of("sync", "watch", "rebuild").get(round % 4));
        }
        List<Json> hits = victim.run("search", "--no-sync", "--json", "--agent", "codex", "--limit", "1")
                .json()
                .get("hits")
                .items();
        if (hits.isEmpty()) {
            return List.of("sync");
        }
        forgotten.add(hits.getFirst().text("session"));
        return List.of("forget", "--yes", forgotten.getLast());
    }

    private static void grow(Path original, Path home, double share) throws IOException {
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = home.resolve(original.relativize(file));
                Files.createDirectories(copy.getParent());
                try (FileChannel from = FileChannel.open(file);
                        FileChannel to = FileChannel.open(copy, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                    from.transferTo(
                            to.size(),
                            (long) (from.size() * (file.toString().endsWith(".jsonl") ? share : 1)) - to.size(),
                            to);
                }
            }
        }
    }

    private static String counts(Terminal terminal) {
        assertThat(terminal.run("sync").status()).isZero();
        Json status = terminal.run("status", "--json").json();
        assertThat(status.number("entries")).isPositive();
        return status.get("agents") + " " + status.get("coverage");
    }
}
