package dev.precedent.core.text.shell;

import java.util.List;
import java.util.Set;

/** Recognises command lines that only print or search files, which agents without a read tool use. */
public final class FileViewers {
    private static final Set<String> PROGRAMS =
            Set.of("cat", "nl", "sed", "head", "tail", "rg", "grep", "ls", "find", "bat", "Get-Content");
    private static final Set<String> HELPERS = Set.of("cd", "pwd", "echo", "printf", "wc", "sort", "cut", "true");
    private static final Set<String> GIT_VIEWS = Set.of("diff", "show", "grep");
    private static final int MAX_LENGTH = 2000;

    private FileViewers() {}

    public static boolean onlyViews(String line) {
        if (line.length() > MAX_LENGTH || !mayView(line)) {
            return false;
        }
        List<SimpleCommand> commands = CommandSplitter.split(line);
        return commands.stream().anyMatch(FileViewers::views)
                && commands.stream().allMatch(command -> views(command) || HELPERS.contains(command.program()));
    }

    /** A fast check of the first word, since this runs for every indexed command. */
    private static boolean mayView(String line) {
        int space = line.indexOf(' ');
        String first = space < 0 ? line : line.substring(0, space);
        return PROGRAMS.contains(first) || HELPERS.contains(first) || first.equals("git");
    }

    private static boolean views(SimpleCommand command) {
        if (command.program().equals("git")) {
            return !command.operands().isEmpty()
                    && GIT_VIEWS.contains(command.operands().getFirst());
        }
        boolean changes = !command.input().isEmpty()
                || command.writesFile()
                || command.arguments().contains("-delete")
                || command.arguments().contains("-exec")
                || (command.program().equals("sed") && !command.arguments().contains("-n"));
        return PROGRAMS.contains(command.program()) && !changes;
    }
}
