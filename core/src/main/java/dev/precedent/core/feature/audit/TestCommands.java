package dev.precedent.core.feature.audit;

import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises commands that may run tests without being a test runner. */
final class TestCommands {
    private static final Pattern ALL_CHECKS = Pattern.compile(
            "(?:(?:npm|pnpm|yarn|bun|make|just|task|mise|rake|turbo|nx|composer|poe)(?: -\\S+)*(?: run)? |(?:ba)?sh (?:\\S*/)?)?"
                    + "(?:ci|checks?|verify|validate|preflight|pre-?commit|pre-?push|qa)(?:[:_-](?:all|full|local))?(?:\\.sh)?(?: .*)?"
                    + "|(?:mvnw?|gradlew?) (?:.* )?(?:package|install|build)(?: .*)?|(?:turbo|nx|composer|poe) (?:.* )?test.*|gh (?:pr checks|run watch).*");

    private static final Pattern SKIPS_TESTS =
            Pattern.compile("^npm ci|skipTests|test\\.skip|-x test|--no-run|--collect-only|--list\\b");

    /** Programs that start the command in their arguments. */
    private static final Set<String> LAUNCHERS = Set.of(
            "docker",
            "docker-compose",
            "podman",
            "kubectl",
            "ssh",
            "nix",
            "devbox",
            "direnv",
            "dotenv",
            "conda",
            "pixi",
            "mise",
            "uv",
            "npx",
            "pnpm",
            "yarn",
            "rtk",
            "xvfb-run");

    private TestCommands() {}

    /** A test runner that was not told to only build or list the tests. */
    static boolean runsTests(SimpleCommand command) {
        return TestRuns.isRunner(command) && !skipsTests(command);
    }

    /** A task such as {@code make ci}, or a runner behind a launcher such as {@code docker exec}. */
    static boolean wrapsTests(SimpleCommand command) {
        List<String> words = command.words();
        boolean launchesRunner = LAUNCHERS.contains(command.program())
                && Collections.disjoint(words, List.of("add", "install"))
                && IntStream.range(1, words.size())
                        .anyMatch(at -> TestRuns.isRunner(command.with(words.subList(at, words.size()))));
        return (launchesRunner || ALL_CHECKS.matcher(text(command)).matches()) && !skipsTests(command);
    }

    static boolean runsHooks(SimpleCommand command) {
        return GitCommand.of(command).filter(git -> git.is("commit", "push")).isPresent()
                && !command.hasFlag("--no-verify");
    }

    private static boolean skipsTests(SimpleCommand command) {
        return SKIPS_TESTS.matcher(text(command)).find();
    }

    private static String text(SimpleCommand command) {
        return (command.program() + " " + String.join(" ", command.arguments())).strip();
    }
}
