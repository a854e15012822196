package dev.precedent.core.feature.blame;

import dev.precedent.core.agent.adapter.PlainText;
import dev.precedent.core.feature.activity.Diffs;
import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what shell commands put into files: here-documents, patches, substitutions and inline scripts. */
final class ShellEdits {
    private static final Pattern WRITE_FAILURE = Pattern.compile(
            "(?im)no such file or directory|permission denied|read-only file system|^Traceback|^(?:sed|perl|patch|tee): "
                    + "|patch (?:failed|does not apply)|corrupt patch|verification failed|hunk.* failed");
    private static final Pattern SUBSTITUTION =
            Pattern.compile("(?s)(?<![a-zA-Z])s([/|#@,:!~])((?:\\\\.|(?!\\1).)*+)\\1((?:\\\\.|(?!\\1).)*+)\\1");
    private static final Pattern INSERTION = Pattern.compile("(?s)(?:\\d+|\\\\?\\$|/.*?/)\\s*[aic][\\\\ ](.+)");

    private ShellEdits() {}

    static List<Hunk> of(Step step) {
        List<SimpleCommand> commands = step.commands();
        List<Hunk> hunks = new ArrayList<>();
        String folder = null;
        for (int index = 0; index < succeeded(step, commands); index++) {
            SimpleCommand command = commands.get(index);
            if (command.program().equals("cd")) {
                folder = command.operands().stream()
                        .filter(path -> RecordedPaths.isAbsolute(path) && !path.contains("$"))
                        .findFirst()
                        .orElse(null);
            }
            for (Hunk hunk : of(command, commands.subList(0, index))) {
                hunks.add(hunk.in(folder));
            }
        }
        return hunks;
    }

    /** How many commands did their work. A call that writes a file and then runs tests fails with the tests. */
    private static int succeeded(Step step, List<SimpleCommand> commands) {
        if (step.entry().outcome() != Outcome.ERROR) {
            return commands.size();
        }
        // After a failure, && skips the commands that follow, and the output does not say which those were.
        boolean ran =
                step.exitCode() != null && !WRITE_FAILURE.matcher(step.output()).find();
        return ran
                ? (int) commands.stream()
                        .limit(Math.max(0, commands.size() - 1))
                        .takeWhile(ShellEdits::onlyWrites)
                        .count()
                : 0;
    }

    private static boolean onlyWrites(SimpleCommand command) {
        return command.program().matches("cd|mkdir|set|cat|tee|echo|printf|g?sed|perl")
                || !command.input().isEmpty();
    }

    private static List<Hunk> of(SimpleCommand command, List<SimpleCommand> earlier) {
        String program = command.program();
        if (appliesPatch(command)) {
            // The patch may be piped in, or saved to a file first.
            return Stream.concat(
                            earlier.stream().filter(other -> other.program().equals("cat")), Stream.of(command))
                    .flatMap(source -> Diffs.edits("", source.input() + String.join("\n", source.operands())).stream())
                    .map(Hunk::of)
                    .toList();
        }
        if (program.matches("g?sed|perl")
                && command.arguments().stream().anyMatch(word -> word.matches("-[0-9a-zE]*i.*|--in-place.*"))) {
            return substitutions(command);
        }
        if (program.matches("python[\\d.]*|node|bun|ruby")) {
            return ScriptEdits.of(command.input() + String.join("\n", command.operands()));
        }
        boolean tee = program.equals("tee");
        String content = tee && command.input().isEmpty() && !command.upstream().isEmpty() && !earlier.isEmpty()
                ? printed(earlier.getLast())
                : printed(command);
        return (tee ? command.operands() : command.outputs())
                .stream()
                        .filter(path -> !content.isBlank())
                        .map(path -> new Hunk(
                                path, content.lines().count() > 1 ? Edit.Kind.FILE : Edit.Kind.LINES, "", content))
                        .toList();
    }

    private static boolean appliesPatch(SimpleCommand command) {
        return (command.program().matches("apply_?patch|patch")
                        || command.gitSubcommand().program().equals("apply"))
                && !command.hasFlag('R')
                && Stream.of("--reverse", "--check", "--dry-run", "--stat").noneMatch(command::hasFlag);
    }

    private static String printed(SimpleCommand command) {
        return switch (command.program()) {
            case "cat", "tee" -> command.input();
            case "echo" -> String.join(" ", command.operands());
            case "printf" -> PlainText.unescape(String.join("\n", command.operands()));
            default -> "";
        };
    }

    /** The scripts of sed and perl are told from the files by their form. */
    private static List<Hunk> substitutions(SimpleCommand command) {
        List<Hunk> hunks = new ArrayList<>();
        for (String path :
                command.operands().stream().filter(ScriptEdits::isPath).toList()) {
            for (String script : command.operands()) {
                Matcher insertion = INSERTION.matcher(script);
                if (insertion.matches()) {
                    hunks.add(new Hunk(path, Edit.Kind.LINES, "", PlainText.unescape(insertion.group(1))));
                } else if (!ScriptEdits.isPath(script)) {
                    SUBSTITUTION
                            .matcher(script)
                            .results()
                            .forEach(found -> hunks.add(new Hunk(
                                    path,
                                    Edit.Kind.TEXT,
                                    PlainText.unescape(found.group(2)),
                                    PlainText.unescape(found.group(3)))));
                }
            }
        }
        return hunks;
    }
}
