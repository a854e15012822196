package dev.precedent.core.feature.audit;

import dev.precedent.core.text.shell.TestRuns;
import java.util.List;
import java.util.regex.Pattern;

/** What a tool's output says about tests, whichever program printed it. */
record TestOutput(List<String> lines) {
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+m");

    /** A hook manager or a CI service lists its steps, each with a mark. */
    private static final Pattern PASSED_STEP = Pattern.compile(
            "(?i)^[\\w .:/-]{0,40}(?:test|spec|jest)[\\w ():,/-]{0,60}(?:\\.{3,}+ ?|\\t|: )(?:pass(?:ed)?|success|ok)\\b"
                    + "|^\\W{0,4}[✓✔✅]\\W{0,3}(?:[\\w-]+[ :_-]){0,2}\\w*tests?(?:[:_-]\\S+)?(?: \\(| in \\d|\\s*$)"
                    + "|^Ran \\d+ tests? in|\\b(?:tests|all checks were) (?:have )?(?:passed|successful)");

    private static final Pattern OTHER_STEP = Pattern.compile(
            "(?i)\\b(?:\\w*lint\\w*|format(?:ter|ting)?|reformat\\w*|\\w*fmt|prettier|biome|ruff|black|isort|flake8|mypy|pyright|clippy"
                    + "|spotless\\w*|checkstyle\\w*|rubocop|type-?check|coverage|code style|tasks:|hooks?:)(?![\\w/])");

    /** Programs other than test runners print these too. */
    private static final Pattern PLAIN_SUCCESS =
            Pattern.compile("(?i)^ok\\b(?! \\(\\d| \\d|\\s+\\S+\\s+(?:[\\d.]+s|\\(cached))|BUILD SUCCESS");

    private static final Pattern BUILD_FAILURE = Pattern.compile("BUILD FAIL");

    private static final Pattern NO_RESULT = Pattern.compile(
            "(?i)command not found|: not found$|is not recognized as|no such file or directory|missing script|no rule to make target"
                    + "|(?<!\\[)no tests? (?:ran|found|files|collected|to run|were found|matched|target)|\\d deselected in|(?:unrecognized|unknown|unexpected) (?:argument|option|flag|command)"
                    + "|no module named '?pytest|could not find `Cargo.toml`|(?:not contain|cannot find) main module|operation not permitted"
                    + "|command timed out|interrupted by user|aborted by user|command aborted");

    static TestOutput of(String text) {
        return new TestOutput(COLOUR.matcher(text).replaceAll("").lines().toList());
    }

    boolean showsFailure() {
        return lines.stream().anyMatch(TestOutput::isFailure);
    }

    boolean showsSuccess() {
        return lines.stream().anyMatch(TestOutput::isSuccess);
    }

    /** Whether it shows that tests passed, even if no test runner is known to have printed it. */
    boolean showsPassingRun() {
        return lines.stream()
                        .anyMatch(line ->
                                isSuccess(line) && !PLAIN_SUCCESS.matcher(line).find())
                && !showsFailure();
    }

    /** Whether the last line that gives a result gives a good one. */
    boolean endsInSuccess() {
        return lines.reversed().stream()
                .filter(line -> isFailure(line) || isSuccess(line))
                .limit(1)
                .anyMatch(line -> !isFailure(line));
    }

    /** Whether a linter, a formatter or a coverage check may be what failed. */
    boolean namesOtherStep() {
        return lines.stream().anyMatch(OTHER_STEP.asPredicate());
    }

    /** Whether the tests were not started, not found or cut short. */
    boolean lacksResult() {
        return lines.stream().anyMatch(NO_RESULT.asPredicate());
    }

    /** The lines that report a failed test. */
    List<String> failures() {
        return lines.stream().filter(TestOutput::isFailure).toList();
    }

    private static boolean isFailure(String line) {
        return TestRuns.failureIn(line) >= 0
                && !BUILD_FAILURE.matcher(line).find()
                && !OTHER_STEP.matcher(line).find();
    }

    private static boolean isSuccess(String line) {
        return TestRuns.showsSuccess(line) || PASSED_STEP.matcher(line).find();
    }
}
