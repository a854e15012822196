package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A real git repository, which ignores the machine's git settings. */
record GitRepository(Path root) {
    static GitRepository create(Path root) throws IOException {
        GitRepository repository = new GitRepository(Files.createDirectories(root));
        repository.git("init", "-q", "-b", "main");
        return repository;
    }

    GitRepository write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
        return this;
    }

    /** Commits all files, and returns the hash. */
    String commit(String message, Instant time) throws IOException {
        git("add", "-A");
        gitAt(time, "commit", "-q", "--allow-empty", "-m", message);
        return git("rev-parse", "HEAD");
    }

    String git(String... arguments) throws IOException {
        return gitAt(Instant.now(), arguments);
    }

    String gitAt(Instant time, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "GIT_CONFIG_NOSYSTEM",
                        "1",
                        "GIT_AUTHOR_DATE",
                        time.toString(),
                        "GIT_COMMITTER_DATE",
                        time.toString()));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output.strip();
    }
}
