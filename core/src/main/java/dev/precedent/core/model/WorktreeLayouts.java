package dev.precedent.core.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the folders in which agents and people usually put worktrees, by path alone, since most are soon deleted. */
public final class WorktreeLayouts {
    /** Layouts away from the repository, in which group 1 is the tool's folder and group 2 the repository's name. */
    private static final List<Pattern> ELSEWHERE = Stream.of(
                    "(.*/(?:\\.codex|vibe-kanban)/worktrees)/[^/]+/([^/]+)",
                    "(.*/(?:\\.cursor|\\.superset|\\.t3|\\.windsurf)/worktrees|.*/conductor/workspaces|.*/(?:\\.claude-|copilot-)worktrees)/([^/]+)/[^/]+",
                    "((?:/home/[^/]+|/root|(?:.:|/mnt/.|/.)?/users/[^/]+)/\\.?worktrees)/([^/]+)/[^/]+")
            .map(layout -> Pattern.compile(layout, Pattern.CASE_INSENSITIVE))
            .toList();

    /** Layouts inside or beside the main checkout, which is group 1. */
    private static final Pattern NEARBY = Pattern.compile(
            "(.*?[^/])(?:/\\.\\w+/worktrees|/\\.(?:worktrees?|trees|conductor)|(?<!/git|/my|/agent|/claude|/codex)(?:-|\\.|__?)worktrees)/[^/]+",
            Pattern.CASE_INSENSITIVE);

    /**
     * What a folder's path says of its repository.
     *
     * @param worktree the worktree's own top folder
     * @param root the main checkout or, if that is unknown, a folder that stands for all such worktrees
     * @param isMain whether the root is the main checkout
     */
    public record Layout(String worktree, String root, boolean isMain) {}

    private WorktreeLayouts() {}

    public static Optional<Layout> of(String folder) {
        String path = RecordedPaths.normalize(folder);
        // Every layout has one of these words, and looking for them is much cheaper than the patterns.
        String lower = path.toLowerCase(Locale.ROOT);
        if (!lower.contains("tree") && !lower.contains("conductor")) {
            return Optional.empty();
        }
        for (Pattern layout : ELSEWHERE) {
            Matcher parts = layout.matcher(path);
            if (parts.lookingAt()) {
                return Optional.of(new Layout(parts.group(), parts.group(1) + "/" + parts.group(2), false));
            }
        }
        Matcher parts = NEARBY.matcher(path);
        return parts.lookingAt() ? Optional.of(new Layout(parts.group(), parts.group(1), true)) : Optional.empty();
    }

    /** The root of a folder's layout, or else the folder. */
    public static String rootOf(String folder) {
        return of(folder).map(Layout::root).orElse(folder);
    }
}
