package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.blame.Blame;
import dev.precedent.core.feature.blame.BlameRequest;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.request.Caller;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The edit that several agents' fixtures make to {@code src/tax.py}. */
final class TaxChange {
    private TaxChange() {}

    /** The sessions that are blamed for the changed line, in a new repository that has it. */
    static List<String> blamedSessions(TestHome fixture) throws IOException {
        Path shop = fixture.root.resolve("shop");
        Path file = fixture.write(
                shop.resolve("src/tax.py"),
                "def tax(amount, country):\n",
                "    return round(amount * rate_for(country), CENT_DIGITS)\n");
        git(shop, "init", "-q");
        git(shop, "add", ".");
        git(shop, "-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Start");
        Caller caller = new Caller(Map.of(), false, shop, Clock.systemUTC());
        return fixture
                .precedent()
                .run(Arguments.of(file + ":2").bind(BlameRequest.class, caller))
                .value()
                .origins()
                .stream()
                .map(Blame.Origin::session)
                .toList();
    }

    private static void git(Path folder, String... arguments) throws IOException {
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile());
        git.environment().keySet().retainAll(Set.of("PATH"));
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        assertThat(git.start().onExit().join().exitValue()).isZero();
    }
}
