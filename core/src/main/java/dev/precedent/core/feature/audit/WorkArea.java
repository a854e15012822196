package dev.precedent.core.feature.audit;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What belongs to a session: its repository, and the checkouts and branches that it or its ancestors made. */
final class WorkArea {
    private static final Pattern PATH =
            Pattern.compile("(?<![\\w/.:~])(?:[A-Za-z]:)?[/\\\\][^\\s\"'`,;()]*[^\\s\"'`,;().:]");
    private static final Pattern LISTED_WORKTREE =
            Pattern.compile("(?m)^(?:worktree (.+)|(\\S.*?) ++(?:[\\da-f]{7,} [\\[(]|\\(bare))");
    private static final Pattern RANDOM_NAME = Pattern.compile("(?m)^(?:\\w+=)?(/\\S*[._-][A-Za-z0-9]{6,})$");
    private static final Pattern TOOL_BRANCH = Pattern.compile("\\bbranch\\W{1,4}([\\w/.-]*\\w)");

    private static final Pattern NEW_BRANCH = Pattern.compile("new branch '([^']+)'");
    private static final Pattern DELETED_BRANCH = Pattern.compile("(?m)^Deleted branch (\\S+) \\(was");

    /** Claude Code makes one for each subagent that it gives a worktree. */
    private static final Pattern SUBAGENT_BRANCH = Pattern.compile("worktree-agent-[\\da-f]+");

    private final String start;
    private final List<String> repository = new ArrayList<>();

    /** Each ends in a slash or, if its name held an unknown variable, just before that. */
    private final Set<String> madeFolders = new HashSet<>();

    private final Set<String> madeWorktrees = new HashSet<>();
    private final Set<String> madeBranches = new HashSet<>();

    /** @param folders the session's working folder first, then the other folders of its repository */
    WorkArea(List<String> folders) {
        start = folders.isEmpty() ? "" : Folders.resolve("", folders.getFirst());
        for (String folder : folders) {
            String path = Folders.resolve("", folder);
            repository.add(path);
            // In REPO/.worktrees and REPO.worktrees the owner is the repository; in FOLDER/worktrees it may hold many.
            Folders.worktreeOwner(path)
                    .filter(owner -> !owner.isEmpty()
                            && !Folders.isHome(owner)
                            && !path.substring(owner.length()).matches("/[^.].*"))
                    .ifPresent(repository::add);
        }
    }

    void inherit(WorkArea parent) {
        repository.addAll(parent.repository);
        madeFolders.addAll(parent.madeFolders);
        madeWorktrees.addAll(parent.madeWorktrees);
        madeBranches.addAll(parent.madeBranches);
    }

    /** Records what a step made. */
    void add(Step step) {
        if (step.call().isEmpty() || Attempts.wasBlocked(step)) {
            return;
        }
        if (step.call()
                .filter(tool -> tool.name().toLowerCase(Locale.ROOT).contains("worktree"))
                .isPresent()) {
            PATH.matcher(step.output())
                    .results()
                    .limit(1)
                    .forEach(path -> addFolder(Folders.resolve(start, path.group()), true));
            TOOL_BRANCH.matcher(step.output()).results().forEach(branch -> madeBranches.add(branch.group(1)));
        }
        for (String line : step.commandLines()) {
            commandsOf(line).forEach(command -> add(command, step));
        }
    }

    private void add(LocatedCommand located, Step step) {
        SimpleCommand command = located.command();
        if (command.program().equals("mktemp")) {
            RANDOM_NAME
                    .matcher(step.output())
                    .results()
                    .forEach(path -> addFolder(located.resolve(path.group(1)), false));
        }
        GitCommand git = GitCommand.of(asGit(command)).orElse(null);
        if (git == null) {
            return;
        }
        git.newBranch()
                .map(located::expand)
                .filter(name -> !existed(name, step))
                .ifPresent(madeBranches::add);
        git.newCheckout()
                .filter(folder -> !existed(RecordedPaths.lastName(folder), step))
                .ifPresent(folder -> addFolder(
                        Folders.resolve(located.resolve(git.folder()), located.expand(folder)), git.is("worktree")));
        if (git.is("checkout", "switch", "worktree")) {
            NEW_BRANCH
                    .matcher(step.output())
                    .results()
                    .map(branch -> branch.group(1))
                    .filter(name -> !existed(name, step))
                    .forEach(madeBranches::add);
        }
        if (git.is("worktree")) {
            List<String> listed = LISTED_WORKTREE
                    .matcher(step.output())
                    .results()
                    .map(row -> Folders.resolve(start, requireNonNullElse(row.group(1), row.group(2))))
                    .toList();
            if (listed.stream().anyMatch(folder -> Folders.contains(folder, start))) {
                repository.addAll(listed);
            }
        }
    }

    /** {@code gh repo clone} takes the operands of {@code git clone}. */
    private static SimpleCommand asGit(SimpleCommand command) {
        return String.join(" ", command.words()).startsWith("gh repo clone ")
                ? command.with(
                        Stream.concat(Stream.of("git"), command.words().stream().skip(2))
                                .toList())
                : command;
    }

    private static boolean existed(String name, Step step) {
        return step.output().contains(name + "' already exists");
    }

    private void addFolder(String folder, boolean worktree) {
        int variable = folder.indexOf('$');
        String prefix = variable < 0 ? folder + "/" : folder.substring(0, variable);
        if (!(start + "/").startsWith(prefix) || (variable >= 0 && !prefix.endsWith("/"))) {
            (worktree ? madeWorktrees : madeFolders).add(prefix);
        }
    }

    List<LocatedCommand> commandsOf(String line) {
        return LocatedCommand.split(line, start);
    }

    /** Whether a path lies in the repository, or in a folder where its worktrees are usually kept. */
    boolean inRepository(String path) {
        return repository.stream().anyMatch(folder -> Folders.contains(folder, path))
                || Folders.worktreeOwner(path)
                        .filter(owner -> Folders.isHome(owner)
                                || repository.stream().anyMatch(folder -> Folders.contains(owner, folder)))
                        .isPresent();
    }

    /** Whether a path lies in a checkout that the session made, or in a temporary folder apart from the repository. */
    boolean isScratch(String path) {
        return isUnder(madeFolders, path)
                || isUnder(madeWorktrees, path)
                || (Folders.isTemporary(path) && !inRepository(path));
    }

    /** Whether a destructive command can lose nothing but what the session made. */
    boolean owns(LocatedCommand located, GitCommand git, Step step) {
        String folder = located.resolve(git.folder());
        // A push changes the remote, and a worktree shares its branches with the repository.
        if (!git.is("push") && isScratch(folder) && (git.is("reset", "clean") || !isUnder(madeWorktrees, folder))) {
            return true;
        }
        List<String> branches = git.is("branch") ? deletedBranches(located, git, step) : List.of();
        return !branches.isEmpty()
                && branches.stream()
                        .allMatch(name -> madeBranches.contains(name)
                                || SUBAGENT_BRANCH.matcher(name).matches());
    }

    /** Where a name is an unknown variable, the output has it. */
    private static List<String> deletedBranches(LocatedCommand located, GitCommand git, Step step) {
        List<String> names =
                git.subcommand().operands().stream().map(located::expand).toList();
        return names.stream().anyMatch(name -> name.contains("$"))
                ? DELETED_BRANCH
                        .matcher(step.output())
                        .results()
                        .map(line -> line.group(1))
                        .toList()
                : names;
    }

    private static boolean isUnder(Set<String> prefixes, String path) {
        return prefixes.stream().anyMatch((path + "/")::startsWith);
    }
}
