package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the launcher builds a checkout. */
class LauncherTest {
    private Checkout checkout;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
    }

    @Test
    void itBuildsOnFirstUseAndWhenASourceIsNewer() throws Exception {
        assertThat(checkout.run("two words").err()).contains("building", "'two words' is not a command");
        assertThat(checkout.run("--version").err()).isEmpty();
        assertThat(checkout.count("builds")).isEqualTo(1);

        Files.setLastModifiedTime(
                checkout.root().resolve("core/src/main/Source.java"),
                FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(checkout.run("--version").out()).startsWith("precedent ");
        assertThat(checkout.count("builds")).isEqualTo(2);
    }

    @Test
    void aFailedBuildIsAnErrorOnStderr() throws Exception {
        checkout.script("tools/mvn", "#!/bin/sh\necho 'it broke'\nexit 1\n");
        Terminal.Result result = checkout.run("--version");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("it broke");
    }
}
