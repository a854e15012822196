package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Putting a deleted transcript back. */
class ResumeTest {
    private static final String SESSION = "986debc2-52bc-417d-bbbf-54639bca16f4";
    private static final Path PROJECT = Path.of(".claude/projects/-home-dev-shop");

    @TempDir
    Path folder;

    Terminal terminal;
    Path transcript;

    @BeforeEach
    void archiveTheDemo() throws IOException {
        terminal = new Terminal(folder.resolve("home"), folder.resolve("store"));
        for (Path file : files(Terminal.DEMO)) {
            Files.createDirectories(terminal.home().resolve(file).getParent());
            Files.copy(Terminal.DEMO.resolve(file), terminal.home().resolve(file));
        }
        transcript = terminal.home().resolve(PROJECT).resolve(SESSION + ".jsonl");
        Files.writeString(transcript, "{\"type\":\"mode\"}\r\n{\"half\":", StandardOpenOption.APPEND);
        Files.write(
                Files.createDirectories(transcript.resolveSibling(SESSION + "/tool-results"))
                        .resolve("out.txt"),
                new byte[] {'a', (byte) 0xFF, '\r', '\n', 'b'});
        Files.writeString(
                transcript.resolveSibling(SESSION + "/subagents/agent-a7c41e09b2d35f681.meta.json"),
                "{\"agentType\":\"Explore\",\"description\":\"Find it\"}");
        terminal.run("sync");
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).map(root::relativize).toList();
        }
    }

    @Test
    void itComesBackByteForByteWithItsSideFiles() throws IOException {
        Path kept = Files.move(terminal.home().resolve(PROJECT), folder.resolve("kept"));
        Json resumed = terminal.run("resume", SESSION, "--print", "--json").json();
        assertThat(resumed.get("restored").isTrue()).isTrue();
        assertThat(resumed.text("file")).isEqualTo(transcript.toString());
        assertThat(resumed.text("command")).isEqualTo("cd /home/dev/shop && claude --resume " + SESSION);
        assertThat(files(transcript.getParent()))
                .hasSize(4)
                .containsExactlyInAnyOrderElementsOf(files(kept))
                .allSatisfy(
                        file -> assertThat(transcript.resolveSibling(file)).hasSameBinaryContentAs(kept.resolve(file)));
        assertThat(terminal.run("resume", SESSION, "--print", "--json")
                        .json()
                        .get("restored")
                        .isFalse())
                .isTrue();
        assertThat(terminal.run("sync", "--json").json().number("entries_added"))
                .isZero();
    }

    @Test
    void aStubIsNotWrittenOverAndDoesNotHideTheConversation() throws IOException {
        byte[] conversation = Files.readAllBytes(transcript);
        Files.writeString(transcript, "{\"type\":\"last-prompt\"}\n");
        assertThat(terminal.run("resume", SESSION, "--print").err()).contains("no longer holds the conversation");
        assertThat(transcript).hasContent("{\"type\":\"last-prompt\"}");
        Files.delete(transcript);
        terminal.run("resume", SESSION, "--print");
        assertThat(transcript).hasBinaryContent(conversation);
    }

    @Test
    void nothingIsPutBackIfItCannotBeOpenedOrIsDamaged() throws IOException {
        String key = terminal.run("sessions", SESSION, "--json")
                .json()
                .get("sessions")
                .items()
                .getFirst()
                .text("key");
        Disk.deleteTree(transcript.getParent());
        assertThat(terminal.run("wake", SESSION).err()).contains("precedent resume " + key);
        assertThat(terminal.run("resume", SESSION).err()).contains("/home/dev/shop is gone");
        Path archived = terminal.store().resolve("archive/" + key.charAt(0) + "/" + key + ".zst");
        byte[] bytes = Files.readAllBytes(archived);
        bytes[bytes.length / 2] ^= 1;
        Files.write(archived, bytes);
        assertThat(terminal.run("resume", SESSION, "--print").err()).contains("is damaged");
        assertThat(files(terminal.home().resolve(".claude")))
                .noneMatch(file -> file.toString().contains(SESSION));
    }

    @Test
    void aSessionThatWasNoFileOfItsOwnGetsTheHandoff() {
        terminal.run("export", SESSION, "--out", folder + "/snapshot.jsonl");
        Terminal other = new Terminal(folder, folder.resolve("other"));
        other.run("sync", folder + "/snapshot.jsonl");
        assertThat(other.run("resume", SESSION, "--print").err()).contains("cannot be put back", "precedent handoff");
        assertThat(other.run("remove", SESSION, "--transcript", "--yes").status())
                .isZero();
        assertThat(folder.resolve("snapshot.jsonl")).exists();
    }
}
