package dev.precedent.core.feature.blame;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.index.LocalRepository;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Projects;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.WorktreeLayouts;
import dev.precedent.core.request.QueryContext;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a session, and a path that it recorded on any machine, belong to the target's repository. */
final class RepositoryMatcher {
    /** Files that many repositories have, with much the same content. */
    private static final Pattern COMMON_FILE = Pattern.compile(
            "(?i)(?:.*/)?(?:\\..*|licen[cs]e.*|copying|notice|code_of_conduct.*|dockerfile|package\\.json|[^/]*config\\.\\w+)");

    private final Target target;
    private final Projects projects;
    private final LocalRepository local;
    private final Predicate<Session> own;
    private final Set<String> roots = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private final SortedSet<String> editedPaths;
    private @Nullable Set<String> files;

    RepositoryMatcher(QueryContext context, Target target) throws IOException {
        this.target = target;
        projects = context.history().sessions().projects();
        local = context.scope().repositoryAround(target.git().folder().toString());
        own = context.scope().sessionsOf(local);
        editedPaths = context.history().entries().valuesOf(Schema.EDITED);
        local.checkouts().forEach(checkout -> roots.add(RecordedPaths.comparable(checkout)));
        projects.all().stream()
                .filter(project -> project.repository().equalsIgnoreCase(local.remote()))
                .forEach(project -> roots.addAll(project.roots()));
        names.add(name(local.checkouts().getFirst()));
        names.add(name(requireNonNullElse(local.remote(), local.checkouts().getFirst())));
    }

    private static String name(String path) {
        return RecordedPaths.lastName(RecordedPaths.comparable(path));
    }

    /** Thread-safe. */
    boolean isOwn(Session session) {
        return own.test(session);
    }

    /** Whether the session is of this repository, or of one with its name, such as a fork. */
    boolean isOwnOrSameName(Session session) {
        Project project = projects.of(session);
        return isOwn(session) || (project != null && names.contains(name(project.repository())));
    }

    /** The indexed paths that may be one of these files. */
    List<String> editedPaths(List<TargetFile> wanted) {
        Map<String, List<String>> byName = wanted.stream()
                .flatMap(file -> file.paths().stream())
                .map(RecordedPaths::comparable)
                .collect(groupingBy(RecordedPaths::lastName));
        return editedPaths.stream()
                .filter(edited -> byName.getOrDefault(edited.substring(edited.lastIndexOf('/') + 1), List.of()).stream()
                        .anyMatch(path -> endsWith(edited, path) || endsWith(path, relative(edited))))
                .toList();
    }

    private static boolean endsWith(String path, String ending) {
        return path.equals(ending) || path.endsWith("/" + ending);
    }

    private static String relative(String path) {
        return path.replaceFirst("^(?:\\.\\.?/)+", "");
    }

    /** Empty if the recorded path is not the file's, or is in another repository. */
    Optional<Relation> byPath(Session session, String recorded, TargetFile file) {
        String name = RecordedPaths.lastName(recorded);
        if (file.paths().stream().map(RecordedPaths::lastName).noneMatch(name::equalsIgnoreCase)) {
            return Optional.empty();
        }
        String edited = RecordedPaths.comparable(recorded);
        String folder = RecordedPaths.comparable(requireNonNullElse(session.project(), ""));
        String full = RecordedPaths.resolve(folder, edited);
        for (String path : file.paths().stream().map(RecordedPaths::comparable).toList()) {
            if (endsWith(full, path)) {
                return relation(session, full.substring(0, Math.max(0, full.length() - path.length() - 1)), path);
            }
            // A command may have changed its folder first.
            if (!RecordedPaths.isAbsolute(edited) && endsWith(path, relative(edited)) && isOwnOrSameName(session)) {
                return Optional.of(Relation.SAME_NAME);
            }
        }
        return Optional.empty();
    }

    /** @param root what is left of the recorded path without the file's path in the repository */
    private Optional<Relation> relation(Session session, String root, String path) {
        String main = WorktreeLayouts.of(root)
                .filter(layout -> layout.worktree().equals(root))
                .map(WorktreeLayouts.Layout::root)
                .orElse(root);
        if (roots.contains(main)) {
            return Optional.of(Relation.SAME_FILE);
        }
        if (isOwn(session) && isCheckoutOf(session, root, path)) {
            // Where a longer ending is a file too, as docs/README.md is beside README.md, that one was edited.
            boolean otherFile =
                    endings(root + "/" + path).anyMatch(ending -> ending.length() > path.length() && exists(ending));
            return otherFile ? Optional.empty() : Optional.of(Relation.SAME_FILE);
        }
        boolean sameName = names.contains(name(main)) || (!isOwn(session) && isOwnOrSameName(session));
        boolean elsewhere = !isOwn(session) && (hasOtherRemote(session, root) || isOtherCheckout(session));
        if (sameName && !elsewhere) {
            return Optional.of(Relation.SAME_NAME);
        }
        // A fork has the same name and another remote.
        return (sameName || !elsewhere) && couldBeHere(root, path)
                ? Optional.of(Relation.SAME_ENDING)
                : Optional.empty();
    }

    /** Tells a checkout or worktree from a scratch folder, or another repository, in which the session also wrote. */
    private boolean isCheckoutOf(Session session, String root, String path) {
        String folder = requireNonNullElse(session.project(), root);
        return RecordedPaths.contains(root, folder)
                || RecordedPaths.contains(folder, root)
                || names.stream().anyMatch(name(root)::startsWith)
                || isMostlyHere(otherEditedFiles(root, path));
    }

    private boolean hasOtherRemote(Session session, String root) {
        Project project = projects.of(session);
        return local.remote() != null
                && project != null
                && project.hasRemote()
                && project.roots().stream()
                        .anyMatch(other -> RecordedPaths.contains(other, WorktreeLayouts.rootOf(root)));
    }

    /** Whether it ran in another repository on this machine. One that is gone may have been moved here. */
    private static boolean isOtherCheckout(Session session) {
        Checkout checkout = session.checkout();
        return checkout != null && new File(checkout.main()).exists();
    }

    /** Whether enough of the other files that were edited under the root exist here. A common file needs most of them. */
    private boolean couldBeHere(String root, String path) {
        List<String> others = otherEditedFiles(root, path);
        return COMMON_FILE.matcher(path).matches()
                ? isMostlyHere(others)
                : others.size() < 2 || 3 * others.stream().filter(this::exists).count() >= others.size();
    }

    private boolean isMostlyHere(List<String> paths) {
        return paths.size() >= 2 && 2 * paths.stream().filter(this::exists).count() > paths.size();
    }

    private List<String> otherEditedFiles(String root, String path) {
        String prefix = root + "/";
        return editedPaths.tailSet(prefix).stream()
                .takeWhile(edited -> !root.isEmpty() && edited.startsWith(prefix))
                .map(edited -> edited.substring(prefix.length()))
                .filter(other -> !other.equals(path))
                .toList();
    }

    /** Whether the session edited a file of this repository that is no longer there, and had the file's extension. */
    boolean isFormerFile(Session session, String recorded, TargetFile file) {
        String folder = session.project();
        String full = RecordedPaths.comparable(RecordedPaths.resolve(folder, recorded));
        return folder != null
                && isOwnOrSameName(session)
                && RecordedPaths.contains(folder, full)
                && extension(full).equals(extension(RecordedPaths.comparable(file.path())))
                && endings(full).noneMatch(this::exists);
    }

    private static String extension(String path) {
        return path.substring(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/')) + 1);
    }

    private static Stream<String> endings(String path) {
        return IntStream.range(0, path.length())
                .filter(at -> path.charAt(at) == '/')
                .mapToObj(at -> path.substring(at + 1));
    }

    private boolean exists(String path) {
        if (files == null) {
            try {
                files = target.listFiles().stream()
                        .map(RecordedPaths::comparable)
                        .collect(toSet());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files.contains(path);
    }
}
