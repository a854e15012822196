package dev.precedent.core.index;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.WorktreeLayouts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Resolves a value of {@code --edited}: the end of a path, a folder or a glob, in any checkout of a repository. */
record EditedFilter(Sessions sessions, Function<String, LocalRepository> disk) {
    private static final Pattern GLOB_PART = Pattern.compile("\\*\\*/?|\\{([^{}]*,[^{}]*)}|[*?{]|[^*?{]+");

    /** Returns a test for comparable paths. */
    Predicate<String> matching(String typed) {
        String wanted = RecordedPaths.comparable(typed.replaceFirst("^\\.[/\\\\]", ""));
        if (wanted.isEmpty() || wanted.matches("\\.|\\.\\.(?:/.*)?")) {
            return matching(disk.apply(typed).path());
        }
        Predicate<String> literal = pattern(wanted.startsWith("/") ? ".*" : "(?:.*/)?", wanted);
        return RecordedPaths.isAbsolute(typed) ? literal.or(inAnyCheckout(typed)) : literal;
    }

    private Predicate<String> inAnyCheckout(String typed) {
        String wanted = RecordedPaths.comparable(typed);
        LocalRepository local = disk.apply(typed);
        boolean onDisk = RecordedPaths.comparable(local.path()).equals(wanted) && local.inRepository();
        Predicate<Session> sameRepository = new ProjectFilter(sessions.projects()).within(local);
        Map<Project, Set<String>> checkouts = new HashMap<>();
        Map<String, Optional<WorktreeLayouts.Layout>> layouts = new HashMap<>();
        for (Session session : sessions.all()) {
            Project project = sessions.projects().of(session);
            if (project != null && session.project() != null) {
                Set<String> tops = checkouts.computeIfAbsent(project, key -> new HashSet<>(project.roots()));
                layouts.computeIfAbsent(session.project(), WorktreeLayouts::of)
                        .map(WorktreeLayouts.Layout::worktree)
                        .or(() -> Optional.ofNullable(session.repository() == null ? null : session.project()))
                        .map(RecordedPaths::comparable)
                        .ifPresent(tops::add);
                Optional.ofNullable(session.origin()).map(TeamOrigin::checkouts).ifPresent(tops::addAll);
                if (onDisk && sameRepository.test(session)) {
                    tops.addAll(local.comparableCheckouts());
                }
            }
        }
        Predicate<String> test = path -> false;
        int longest = 0;
        for (Set<String> tops : checkouts.values()) {
            String top = topOf(wanted, tops);
            if (top.length() > longest) {
                longest = top.length();
                Predicate<String> relative = pattern("", wanted.substring(top.length()));
                test = path -> {
                    String own = topOf(path, tops);
                    return !own.isEmpty() && relative.test(path.substring(own.length()));
                };
            }
        }
        return test;
    }

    /** The innermost of the checkouts, or a worktree of one, that holds the path; or an empty string. */
    private static String topOf(String path, Set<String> tops) {
        Optional<String> worktree = WorktreeLayouts.of(path)
                .filter(layout -> tops.contains(layout.root()))
                .map(WorktreeLayouts.Layout::worktree);
        return worktree.or(() -> tops.stream()
                        .filter(top -> path.equals(top) || path.startsWith(top + "/"))
                        .max(comparingInt(String::length)))
                .orElse("");
    }

    /** Matches the file, or all that is in the folder. Square brackets are literal, since web frameworks use them in names. */
    private static Predicate<String> pattern(String before, String glob) {
        return com.google.re2j.Pattern.compile(before + expression(glob) + "(?:/.*)?")::matches;
    }

    private static String expression(String glob) {
        return GLOB_PART
                .matcher(glob)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default ->
                                part.group(1) == null
                                        ? quoted(part.group())
                                        : Stream.of(part.group(1).split(",", -1))
                                                .map(EditedFilter::expression)
                                                .collect(joining("|", "(?:", ")"));
                        }));
    }

    private static String quoted(String text) {
        return com.google.re2j.Pattern.quote(text);
    }
}
