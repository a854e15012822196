package dev.precedent.core.feature.audit;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.RecordedPaths;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares and classifies the folders that a transcript names. Its paths are those that {@link #resolve} returns. */
final class Folders {
    private static final String HOME = "(?:(?:/[a-z]:)?/(?:home|[Uu]sers)/[^/]+|/root|/~)";
    private static final Pattern UNDER_HOME = Pattern.compile(HOME + "(?=/|$)");
    private static final Pattern HOME_VARIABLE = Pattern.compile("^(?:~|\\$HOME|\\$\\{HOME})(?=/|$)");
    private static final Pattern TEMPORARY_VARIABLE =
            Pattern.compile("^\\$\\{?(?:TMPDIR|TEMP|TMP|RUNNER_TEMP)\\b(?:[^}/]*(?:/tmp)?})?");

    /** A WSL root as Windows spells it. The path below it keeps its letter case. */
    private static final Pattern WSL_ROOT = Pattern.compile("(?i)^/wsl(?:\\$|\\.localhost)/[^/]+(?=/)");

    private static final Pattern TEMPORARY = Pattern.compile(
            "(?:/tmp|/var/tmp|/var/folders|/dev/shm|/run/user/\\d+|/[a-z]:/(?:windows/)?te?mp|/[a-z]:/.*/appdata/local/temp|.*/_work/_temp|/home/runner/work/_temp)(?:/.*)?");

    private static final Pattern AGENT_NOTES = Pattern.compile(
            ".*/(?:\\.claude[^/]*/(?:plans|agent-memory|projects/[^/]+/memory)|te?mp/claude[^/]*/.+/scratchpad|\\.codex/memories|\\.gemini/tmp|\\.copilot/session-state|opencode/plans)/.+");

    /** The group is the repository, or the folder around it, whose worktrees lie there. */
    private static final Pattern WORKTREE = Pattern.compile(
            "(.*?)(?:/\\.[^/]+(?:/[^/]+){0,2}?)?(?:[/._-]{1,2}(?:worktrees?|wt)[/._-]|/conductor/workspaces/|/\\.conductor/).+");

    private Folders() {}

    /**
     * One spelling for each path: absolute, without {@code ..} or a trailing slash. A Windows path is in lower case and
     * starts with {@code /c:}. A transcript does not record what {@code ~} was, so it is taken from the folder.
     */
    static String resolve(String folder, String path) {
        String expanded = HOME_VARIABLE.matcher(path).replaceFirst(Matcher.quoteReplacement(homeOf(folder)));
        String full = RecordedPaths.resolve(
                folder, TEMPORARY_VARIABLE.matcher(expanded).replaceFirst("/tmp"));
        String normal = WSL_ROOT.matcher(RecordedPaths.normalize(full)).replaceFirst("");
        String comparable = RecordedPaths.comparable(normal + "/.");
        Deque<String> names = new ArrayDeque<>();
        for (String name : (comparable.matches("(?s)/?[a-z]:.*") ? comparable : normal).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        // On macOS, /tmp and /var are links into /private.
        return names.stream().map(name -> "/" + name).collect(joining()).replaceFirst("^/private(?=/(tmp|var)\\b)", "");
    }

    static boolean contains(String folder, String path) {
        return (path + "/").startsWith(folder + "/");
    }

    static boolean isTemporary(String path) {
        return TEMPORARY.matcher(path).matches();
    }

    /** Agents keep their own plans, notes and scratch files there. */
    static boolean holdsAgentNotes(String path) {
        return AGENT_NOTES.matcher(path).matches();
    }

    static boolean isHome(String path) {
        return UNDER_HOME.matcher(path).matches();
    }

    /** If the path lies where worktree managers put worktrees: the repository, or the folder around it. */
    static Optional<String> worktreeOwner(String path) {
        Matcher worktree = WORKTREE.matcher(path);
        return worktree.matches() ? Optional.of(worktree.group(1)) : Optional.empty();
    }

    /** The outermost folder of a file that holds neither the repository nor a home folder, as a user would write it. */
    static String placeOf(String file, String repository) {
        String place = "";
        for (String name : file.substring(0, Math.max(0, file.lastIndexOf('/'))).split("/", -1)) {
            place += name.isEmpty() ? "" : "/" + name;
            if (!contains(place, repository) && !contains(place, homeOf(file))) {
                break;
            }
        }
        return place.isEmpty() ? "/" : place.replaceFirst("^/(?=[a-z]:|~)", "");
    }

    private static String homeOf(String folder) {
        Matcher home = UNDER_HOME.matcher(folder);
        return home.lookingAt() ? home.group() : "/~";
    }
}
