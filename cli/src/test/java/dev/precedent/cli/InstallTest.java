package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The install script, on packages whose jar stands for the classes under test. cli/src/test/packages/run uses real ones. */
class InstallTest {
    private Checkout checkout;
    private Path prefix;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        checkout = Checkout.in(folder);
        prefix = checkout.folder().resolve("my prefix");
        checkout.script("tools/mvn", """
            #!/usr/bin/env bash
            cli=$(dirname "$4")/cli
            mkdir -p "$cli/target/launcher/layout/lib" && cd "$cli/target/launcher/layout" && cp -R "$cli/bin" . && touch lib/{precedent.jar,build}
            """);
    }

    private Terminal.Result shell(String script) throws Exception {
        ProcessBuilder command = checkout.command(List.of())
                .command("bash", "-ec", script)
                .directory(checkout.folder().toFile());
        command.environment().put("PREFIX", prefix.toString());
        return Checkout.run(command);
    }

    private void assertItSearchesWithoutTheCheckout() throws Exception {
        Disk.deleteTree(checkout.root());
        assertThat(shell("\"$PREFIX/bin/precedent\" search checklist --home '" + Terminal.DEMO + "'")
                        .out())
                .contains("coverage: complete, 7 files");
        assertThat(Disk.children(prefix.resolve("lib"))).containsExactly(prefix.resolve("lib/precedent"));
    }

    @Test
    void itInstallsACheckout() throws Exception {
        assertThat(shell("'my checkout/cli/bin/install' \"$PREFIX\"").out()).contains("installed precedent");
        assertItSearchesWithoutTheCheckout();
    }

    @Test
    void itInstallsFromAGitAddressWhenPipedIntoBash() throws Exception {
        assertThat(shell("""
            (cd 'my checkout' && git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm first)
            bash -s -- --git "file://$PWD/my checkout" "$PREFIX" <'my checkout/cli/bin/install'
            """).out()).contains("installed precedent");
        assertItSearchesWithoutTheCheckout();
    }

    @Test
    void anArchiveThatFailsItsChecksumLeavesTheInstallationAsItWas() throws Exception {
        String install = "'my checkout/cli/bin/install' --from release \"$PREFIX\"";
        assertThat(shell("""
            mvn -B -q -f "$PWD/my checkout/pom.xml" && mkdir release && cd release
            for system in {linux,darwin}-{x64,arm64}; do
              tar -czf precedent-1-standalone-$system.tar.gz -C '../my checkout/cli/target/launcher' layout
            done
            shasum -a 256 ./* | sed 's|\\./||' >../sums && mv ../sums SHA256SUMS && cd ..
            """ + install).out()).contains("installed precedent");
        Terminal.Result damaged = shell("echo x | tee -a release/*.gz; " + install);
        assertThat(damaged.status()).isEqualTo(2);
        assertThat(damaged.err()).contains("does not match its checksum");
        assertThat(shell(": >release/SHA256SUMS; " + install).err()).contains("has no standalone archive for");
        assertItSearchesWithoutTheCheckout();
    }
}
