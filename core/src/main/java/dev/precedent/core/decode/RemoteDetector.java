package dev.precedent.core.decode;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.RemoteEvidence;
import dev.precedent.core.model.Remotes;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.model.WorktreeLayouts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds signs of a folder's git remote in the text of a session, for agents that record none.
 *
 * @param name the repository's probable name
 * @param distinctive whether a mere mention of a repository with that name counts
 */
record RemoteDetector(String folder, String name, boolean distinctive) {
    private static final Pattern PUSH = Pattern.compile("(?m)^To (\\S+)\\r?\\n [ *+] [\\[0-9a-f]");
    private static final Pattern PULL_REQUEST = Pattern.compile("(https?://\\S+?)(?:/-)?/(?:pull|merge_requests)/\\d+");
    private static final List<String> HOSTS = List.of("github.com", "gitlab.com", "bitbucket.org", "codeberg.org");
    private static final Pattern HOSTED = Pattern.compile("[\\w.]+[:/][\\w.-]+/[\\w.-]*\\w");

    /** A name of one word, such as {@code cli} or {@code frontend}, is too often also that of another repository. */
    private static final Pattern DISTINCTIVE_NAME = Pattern.compile("(?=.{8})\\w+[-._].+");

    static RemoteDetector of(String folder) {
        String name = RecordedPaths.lastName(WorktreeLayouts.rootOf(folder));
        return new RemoteDetector(folder, name, DISTINCTIVE_NAME.matcher(name).matches());
    }

    Optional<RemoteEvidence> find(Entry entry, boolean inRepository) {
        Optional<RemoteEvidence> pushed = pushedTo(entry)
                .map(Remotes::canonical)
                .map(remote -> new RemoteEvidence(
                        remote, hasName(remote) ? RemoteEvidence.Strength.SAME_NAME : RemoteEvidence.Strength.PUSHED));
        return pushed.isEmpty() && inRepository && distinctive ? mentionedIn(entry.text()) : pushed;
    }

    private static Optional<String> pushedTo(Entry entry) {
        ToolUse tool = entry.tool();
        if (entry.role() != Role.TOOL_RESULT || tool == null) {
            return Optional.empty();
        }
        boolean link = tool.name().equals("pr-link");
        if (!link
                && (!tool.is(ToolKind.SHELL)
                        || tool.viewsFiles()
                        || !entry.text().contains(" -> "))) {
            return Optional.empty();
        }
        return (link ? PULL_REQUEST : PUSH)
                .matcher(entry.text())
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    private Optional<RemoteEvidence> mentionedIn(String text) {
        for (String host : HOSTS) {
            for (int at = text.indexOf(host); at >= 0; at = text.indexOf(host, at + 1)) {
                Matcher address = HOSTED.matcher(text).region(at, text.length());
                // A subdomain, such as api.github.com, has other paths.
                boolean own = at == 0 || text.charAt(at - 1) != '.';
                String remote = own && address.lookingAt() ? Remotes.canonical(address.group()) : null;
                if (remote != null && hasName(remote)) {
                    return Optional.of(new RemoteEvidence(remote, RemoteEvidence.Strength.SAME_NAME));
                }
            }
        }
        return Optional.empty();
    }

    private boolean hasName(String remote) {
        return RecordedPaths.lastName(remote).equalsIgnoreCase(name);
    }
}
