package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, in a checkout whose Java and Maven are scripts that say how they were called. */
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.toRealPath().resolve("my checkout");
        try (Stream<Path> scripts = Files.walk(Path.of("bin"))) {
            for (Path script : scripts.filter(Files::isRegularFile).toList()) {
                script("my checkout/cli/" + script, Files.readString(script));
            }
        }
        for (String module : List.of("core", "indexer", "cli")) {
            script("my checkout/" + module + "/src/main/Source.java", "");
            script("my checkout/" + module + "/pom.xml", "");
        }
        script("my checkout/pom.xml", "");
        script("jdk/release", "JAVA_VERSION=\"99.0.1\"\n");
        script("jdk/bin/javac", "");
        script("jdk/bin/java", "#!/bin/sh\nfor last; do :; done\necho \"ran with $last\"\n");
        script(
                "tools/mvn",
                "#!/bin/sh\necho noise\necho built >>'" + folder + "/builds'\n: >'" + checkout
                        + "/cli/target/launcher/precedent.jar'\n");
        Files.createSymbolicLink(folder.resolve("tools/precedent"), Path.of("../my checkout/cli/bin/precedent"));
    }

    @Test
    void itBuildsOnFirstUseAndWhenASourceIsNewer() throws Exception {
        assertThat(launch().out()).isEqualTo("ran with two words\n");
        assertThat(launch().err()).isEmpty();
        assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(1);
        Files.setLastModifiedTime(
                checkout.resolve("core/src/main/Source.java"),
                FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(launch().err()).contains("building");
        assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(2);
    }

    @Test
    void aFailedBuildIsAnErrorOnStderr() throws Exception {
        script("tools/mvn", "#!/bin/sh\necho 'it broke'\nexit 1\n");
        Terminal.Result result = launch();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("it broke");
    }

    private Terminal.Result launch() throws Exception {
        ProcessBuilder builder = new ProcessBuilder("./precedent", "two words")
                .directory(folder.resolve("tools").toFile());
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().put("HOME", folder.toString());
        builder.environment().merge("PATH", folder.resolve("tools").toString(), (usual, tools) -> tools + ":" + usual);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Terminal.Result(
                process.waitFor(), out, new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    private void script(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
