package dev.precedent.core.feature.blame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitTest {
    @TempDir
    Path folder;

    @Test
    void aMissingGitIsExplained() {
        Git git = new Git(folder.resolve("git").toString(), folder, Deadline.never());
        assertThatThrownBy(() -> git.run("status"))
                .isInstanceOf(PrecedentException.class)
                .hasMessageContaining("Cannot run git");
    }

    @Test
    void aGitThatHangsIsEndedAtTheDeadline() throws IOException {
        Path script = Files.writeString(folder.resolve("git"), "#!/bin/sh\nexec sleep 60\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        Git git = new Git(script.toString(), folder, Deadline.after(Duration.ofMillis(50)));
        assertThatThrownBy(() -> git.run("blame")).hasMessageContaining("git blame took too long");
    }
}
