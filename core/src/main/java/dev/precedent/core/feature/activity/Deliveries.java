package dev.precedent.core.feature.activity;

import dev.precedent.core.model.Outcome;
import dev.precedent.core.text.shell.SimpleCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the commits that a session made, and the pull requests that it opened or merged. */
public final class Deliveries {
    /** As in {@code [main (root-commit) 3f2a9c1] Subject}. */
    private static final Pattern COMMIT_SUMMARY = Pattern.compile("(?m)^\\[[^\\]\\n]{1,300} ([0-9a-f]{7,40})\\] (.*)");

    private static final Pattern COMMIT_FAILURE = Pattern.compile(
            "(?m)^(?:nothing (?:added )?to commit|no changes added to commit|fatal: |error: |husky - .* failed)");
    private static final Pattern PULL_REQUEST = Pattern.compile(
            "https?://[\\w.:-]+/[\\w./-]{1,200}?/(?:pull|pulls|merge_requests|pull-requests)/(\\d{1,9})");
    private static final Pattern MERGE_FAILURE = Pattern.compile("(?i)not mergeable|GraphQL:|already merged");
    private static final Pattern TITLE_ARGUMENT = Pattern.compile("(?m)^title: (.*)");
    private static final Set<String> COMMITTERS = Set.of("commit", "cherry-pick", "revert");

    private final List<Delivery> found = new ArrayList<>();

    private Deliveries() {}

    /** Returns them in order. An amended commit replaces the one before it. */
    public static List<Delivery> of(List<Step> steps) {
        Deliveries deliveries = new Deliveries();
        for (Step step : steps) {
            if (step.commandLines().stream()
                    .anyMatch(line -> line.contains("git") || line.contains("gh ") || line.contains("glab "))) {
                List<SimpleCommand> commands = step.commands();
                deliveries.addCommits(step, commands);
                commands.forEach(command -> deliveries.addPullRequest(step, command));
            } else if (step.call()
                            .filter(tool -> tool.name().matches("(?i).*create_?(pull|merge)_?request"))
                            .isPresent()
                    && step.entry().outcome() != Outcome.ERROR) {
                Matcher title = TITLE_ARGUMENT.matcher(step.entry().text());
                deliveries.addOpened(step, title.find() ? title.group(1) : "");
            }
        }
        return deliveries.found;
    }

    private void addCommits(Step step, List<SimpleCommand> commands) {
        List<SimpleCommand> commits = commands.stream()
                .map(SimpleCommand::gitSubcommand)
                .filter(git -> COMMITTERS.contains(git.program()) && !git.hasFlag("--dry-run"))
                .toList();
        if (commits.isEmpty()) {
            return;
        }
        String output = step.output();
        List<Delivery> made = COMMIT_SUMMARY
                .matcher(output)
                .results()
                .map(line -> new Delivery(
                        step, Delivery.Kind.COMMIT, line.group(1), line.group(2).strip()))
                .toList();
        // The summary is missing after -q, or where the output was cut.
        if (made.isEmpty()
                && step.entry().outcome() == Outcome.OK
                && !COMMIT_FAILURE.matcher(output).find()) {
            made = commits.stream()
                    .map(git -> subject(git, commands))
                    .filter(subject -> !subject.isEmpty())
                    .map(subject -> new Delivery(step, Delivery.Kind.COMMIT, loggedHash(output, subject), subject))
                    .toList();
        }
        if (!made.isEmpty() && commits.getFirst().hasFlag("--amend")) {
            found.reversed().stream()
                    .filter(earlier -> earlier.kind() == Delivery.Kind.COMMIT)
                    .findFirst()
                    .ifPresent(found::remove);
        }
        found.addAll(made);
    }

    /** A message is often a here-document, given to git or to a {@code cat} in a substitution. */
    private static String subject(SimpleCommand commit, List<SimpleCommand> commands) {
        String message =
                commit.valueOf("-m", "-am", "-qm", "-qam", "-sm", "--message").orElse(commit.input());
        if (message.equals(SimpleCommand.SUBSTITUTION)) {
            List<String> documents = commands.stream()
                    .filter(other -> other.program().equals("cat") && !other.writesFile())
                    .map(SimpleCommand::input)
                    .toList();
            message = documents.isEmpty() ? "" : documents.getFirst();
        }
        return message.strip().lines().findFirst().orElse("");
    }

    private static String loggedHash(String output, String subject) {
        Matcher line = Pattern.compile("(?m)^([0-9a-f]{7,40}) (?:\\(.*\\) )?" + Pattern.quote(subject))
                .matcher(output);
        return line.find() ? line.group(1) : "";
    }

    private void addPullRequest(Step step, SimpleCommand command) {
        List<String> words = command.words();
        if (words.size() < 3 || !Set.of("gh pr", "glab mr").contains(command.program() + " " + words.get(1))) {
            return;
        }
        if (words.get(2).equals("create") && !step.output().contains("already exists")) {
            addOpened(step, command.valueOf("--title", "-t").orElse(""));
        } else if (words.get(2).equals("merge")
                && !command.hasFlag("--auto")
                && !command.hasFlag("--help")
                && step.entry().outcome() == Outcome.OK
                && !MERGE_FAILURE.matcher(step.output()).find()) {
            addMerged(step, words.size() > 3 && !words.get(3).matches("[-$].*") ? words.get(3) : "");
        }
    }

    private void addOpened(Step step, String title) {
        PULL_REQUEST
                .matcher(step.output())
                .results()
                .map(MatchResult::group)
                .filter(address -> found.stream().noneMatch(known -> known.id().equals(address)))
                .findFirst()
                .ifPresent(address -> found.add(new Delivery(step, Delivery.Kind.OPENED, address, title)));
    }

    /** Takes the address and title from the step that opened it, if there is one. */
    private void addMerged(Step step, String target) {
        Optional<Delivery> opened = found.reversed().stream()
                .filter(known -> known.kind() == Delivery.Kind.OPENED
                        && (target.isEmpty()
                                || known.id().equals(target)
                                || known.id().endsWith("/" + target)))
                .findFirst();
        found.add(new Delivery(
                step,
                Delivery.Kind.MERGED,
                opened.map(Delivery::id).orElse(target),
                opened.map(Delivery::title).orElse("")));
    }
}
