package dev.precedent.core.feature.activity;

import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.shell.SimpleCommand;
import dev.precedent.core.text.shell.TestRuns;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names what a call tried to do, in such a way that a corrected retry gets the same name. */
public final class Actions {
    /** Programs whose failure is a normal answer, as with grep, or is not worth reporting. */
    private static final Set<String> IGNORED_PROGRAMS = Set.of("""
        cd echo printf grep egrep rg head tail cat sed awk ls find test [ [[ which where type command diff cmp wc sort uniq cut tr jq \
        tee true export set source . sleep pwd nl for done fi ps pgrep pkill kill lsof stat file du tree findstr tasklist""".split(" ", -1));

    /** Commands that only ask something, written as the program and its arguments. */
    private static final Pattern QUERY = Pattern.compile(
            "(?s)git (?:grep|diff|show|log|status|blame|rev-parse|rev-list|ls-\\w+|merge-base|cat-file|check-ignore|describe)(?: .*)?"
                    + "|\\S+(?: [a-z-]+)? (?:view|list|show|search|info|capture-pane)(?: .*)?|(?:Get|Select|Test)-.*|.* --(?:help|version)");

    /** What may stand before a tool without changing what it does. */
    private static final Pattern LAUNCHER = Pattern.compile(
            "\\A(?:(?:npx|bunx|pnpx|uvx|(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|yarn|npm) exec|python[\\d.]* -m) (?:-\\S+ )*)+");

    /** After these words, it is the next operand that tells one action from another. */
    private static final Set<String> TAKES_NAME =
            Set.of("run", "install", "pr", "issue", "release", "compose", "tool", "api");

    private static final Pattern INTERPRETER = Pattern.compile("python[\\d.]*|node|bun|tsx|deno|ruby|perl|php");

    private Actions() {}

    /** In the order in which they ran. Empty for a call that only looks. */
    public static List<String> of(Step step) {
        ToolUse tool = step.call().orElse(null);
        if (tool == null || tool.is(ToolKind.READ)) {
            return List.of();
        }
        if (!step.files().isEmpty()) {
            return step.files().stream().map(RecordedPaths::comparable).toList();
        }
        if (tool.commands().isEmpty()) {
            return tool.is(ToolKind.SHELL)
                            || tool.is(ToolKind.WEB)
                            || tool.name().equals("wait")
                    ? List.of()
                    : List.of(tool.name() + tool.labels());
        }
        return step.commands().stream()
                .filter(command -> !onlyLooks(command))
                .map(Actions::name)
                .toList();
    }

    /** The action that a failed call is judged by: its tests if it ran any, or else what the commands before it led up to. */
    public static Optional<String> main(Step step) {
        Optional<String> tests =
                step.commands().stream().filter(TestRuns::isRunner).findFirst().map(Actions::name);
        return tests.or(() -> of(step).reversed().stream().findFirst());
    }

    private static boolean onlyLooks(SimpleCommand command) {
        String line = command.program().equals("git")
                ? "git " + String.join(" ", command.gitSubcommand().words())
                : line(command);
        return command.words().isEmpty()
                || IGNORED_PROGRAMS.contains(command.program())
                || QUERY.matcher(line).matches();
    }

    private static String name(SimpleCommand command) {
        if (command.program().equals("git")) {
            return "git " + command.gitSubcommand().program();
        }
        if (TestRuns.isRunner(command)) {
            return withoutLauncher(command).program() + " tests";
        }
        SimpleCommand tool = withoutLauncher(command);
        List<String> operands = tool.operands();
        boolean interpreter = INTERPRETER.matcher(tool.program()).matches();
        if (interpreter && (operands.isEmpty() || tool.hasFlag("-c") || tool.hasFlag("-e") || tool.hasFlag("-p"))) {
            return "inline script";
        }
        if (operands.isEmpty() || !(interpreter || operands.getFirst().matches("[\\w:-]+|https?://.*"))) {
            return tool.program();
        }
        return tool.program() + " "
                + operands.stream()
                        .limit(TAKES_NAME.contains(operands.getFirst()) ? 2 : 1)
                        .map(RecordedPaths::lastName)
                        .toList();
    }

    private static SimpleCommand withoutLauncher(SimpleCommand command) {
        Matcher launcher = LAUNCHER.matcher(line(command));
        int length = launcher.find()
                ? Math.min(
                        launcher.group().split(" ", -1).length - 1,
                        command.words().size() - 1)
                : 0;
        return command.with(command.words().subList(length, command.words().size()));
    }

    private static String line(SimpleCommand command) {
        return command.program() + " " + String.join(" ", command.arguments());
    }
}
