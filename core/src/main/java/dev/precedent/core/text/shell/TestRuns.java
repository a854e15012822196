package dev.precedent.core.text.shell;

import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the common test runners, and failures in what they print. */
public final class TestRuns {
    private static final Pattern RUNNER = Pattern.compile(
            "(?:(?:npx|bunx|pnpx|(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|yarn|npm) exec|pnpm|yarn|python[\\d.]* -m|php) (?:-\\S+ )*(?:\\S*/)?)*"
                    + "(?:pytest|py\\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum"
                    + "|(?:cargo|go|dotnet|swift|mix|deno|bun|zig build|bazel|flutter|dart|rake|rails|playwright|stack|cabal|sbt|lein|artisan)(?: \\+\\S+)? (?:test|nextest)"
                    + "|node(?: -\\S+)* --test|python[\\d.]* (?:\\S*/)?manage\\.py test"
                    + "|(?:npm|pnpm|yarn|bun|make|just|task|mise)(?: -\\S+(?: [^-\\s]\\S*)??)*(?: run)? (?:t|tests?(?:[:_-]\\S+)?)"
                    + "|(?:mvnw?|gradlew?)(?: \\S+){0,12}? (?:\\S*:)?(?:test|verify|check)"
                    + "|(?:(?:ba)?sh )?(?:\\S*/)?(?:run[_-]?)?tests?\\.sh)(?: .*)?");

    /** A number after a singular noun, as in "Task 2 failed", is no count. */
    private static final Pattern FAILURE = Pattern.compile(
            "(?m)(?<![\\w.])(?<![a-z] (?<!s |ed |and |with ))[1-9]\\d* (?:tests? )?(?:failed|failing|failures?)\\b(?! (?!in \\d|out of|tests?\\b)[a-z])|^\\s*[1-9]\\d* fail$|^\\W{0,4}(?:FAIL|FAILED)\\b|test result: FAILED|BUILD FAIL"
                    + "|\\b(?:Failures|Failed|Errors): +[1-9]|^\\W{1,2} fail [1-9]|^not ok \\d|^=+ .*\\b[1-9]\\d* errors? in \\d");

    private static final Pattern SUCCESS = Pattern.compile(
            "(?m)\\b\\d+ (?:pass|passed|passing)\\b|^ok\\s|^OK\\b|^PASS\\b|test result: ok|BUILD SUCCESS|^\\W{1,2} fail 0|\\b0 failures");

    private TestRuns() {}

    public static boolean isRunner(SimpleCommand command) {
        String words =
                command.program() + " " + command.arguments().stream().limit(16).collect(joining(" "));
        return !command.hasFlag("--help")
                && !command.hasFlag("--version")
                && RUNNER.matcher(words.strip().replace('\n', ' ')).matches();
    }

    /** The offset at which the output reports a failed test, or -1. A pipe into {@code tail} hides the exit status. */
    public static int failureIn(String output) {
        Matcher failure = FAILURE.matcher(output);
        return failure.find() ? failure.start() : -1;
    }

    public static boolean showsSuccess(String output) {
        return SUCCESS.matcher(output).find();
    }
}
