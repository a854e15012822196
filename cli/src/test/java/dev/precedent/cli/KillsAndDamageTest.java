package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills writers at random moments while transcripts grow and vanish, and the store is damaged. */
class KillsAndDamageTest {
    /** The full run is {@code -Dprecedent.kills=1000}. */
    private static final int KILLS = Integer.getInteger("precedent.kills", 10);

    private static final List<String> COMMANDS = List.of("sync", "sync --verify", "rebuild", "watch", "search word");

    private final Random random = new Random(Long.getLong("precedent.seed", 1));
    private final List<Path> transcripts = new ArrayList<>();
    private int serial;

    @TempDir
    Path folder;

    @Test
    @Timeout(7200)
    void everyLineThatWasOnceFoundIsFoundAgain() throws Exception {
        Terminal terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        Set<String> known = new HashSet<>();
        long lifetime = TimeUnit.SECONDS.toNanos(2);
        for (int kills = 0, round = 0; kills < KILLS; round++) {
            write(terminal.home());
            String command = round == 0 ? "sync" : COMMANDS.get(random.nextInt(COMMANDS.size()));
            long start = System.nanoTime();
            Process process = terminal.start(command.split(" ", -1));
            if (process.waitFor(
                    round == 0 ? Long.MAX_VALUE : random.nextLong(lifetime / 3, lifetime), TimeUnit.NANOSECONDS)) {
                assertThat(process.exitValue())
                        .as(
                                "%s in round %d: %s",
                                command,
                                round,
                                new String(process.getInputStream().readAllBytes(), UTF_8))
                        .isZero();
                lifetime = (lifetime + System.nanoTime() - start) / 2;
            } else {
                process.destroyForcibly().waitFor();
                lifetime += lifetime / 50;
                kills++;
            }
            damage(terminal);
            Set<String> found = found(terminal);
            assertThat(found).as("after %s in round %d", command, round).containsAll(known);
            known = found;
        }
        assertThat(known).isNotEmpty();
    }

    private void write(Path home) throws IOException {
        if (transcripts.size() < 3) {
            Path project = Files.createDirectories(home.resolve(".claude/projects/-work-shop"));
            transcripts.add(project.resolve("%08d-0000-4000-8000-000000000000.jsonl".formatted(serial)));
        }
        for (Path transcript : transcripts) {
            serial++;
            String line = "{\"uuid\":\"u%d\",\"type\":\"user\",\"message\":{\"content\":\"word %d\"}}\n"
                    .formatted(serial, serial);
            Files.writeString(transcript, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    private void damage(Terminal terminal) throws IOException {
        int choice = random.nextInt(10);
        if (choice == 0) {
            // Text can outlive only damage that leaves a copy, so the archive is made good before the index is struck.
            assertThat(terminal.run("sync", "--verify").status()).isZero();
            strike(terminal.store().resolve("index"));
            assertThat(terminal.run("sync", "--verify").status()).isZero();
        } else if (choice < 4) {
            strike(terminal.store().resolve("archive"));
        }
        if (random.nextInt(12) == 0) {
            Files.delete(transcripts.remove(random.nextInt(transcripts.size())));
        }
    }

    private void strike(Path within) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(within)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        Path file = files.get(random.nextInt(files.size()));
        byte[] bytes = Files.readAllBytes(file);
        int choice = bytes.length == 0 ? 0 : random.nextInt(4);
        if (choice == 0) {
            Files.delete(file);
        } else if (choice == 1) {
            Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
        } else {
            bytes[random.nextInt(bytes.length)] ^= 16;
            Files.write(file, bytes);
        }
    }

    /** Each line's text with its ref's line, since a transcript that outgrew its damaged archive starts a new generation. */
    private static Set<String> found(Terminal terminal) {
        Terminal.Result result =
                terminal.run("grep", "^word", "--limit", "0", "--json", "--require-complete", "--timeout", "600");
        assertThat(result.status()).as(result.err()).isIn(0, 3);
        return result.json().get("matches").items().stream()
                .map(match -> match.text("text") + " at " + match.number("line"))
                .collect(toSet());
    }
}
