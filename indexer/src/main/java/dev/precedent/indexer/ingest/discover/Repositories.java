package dev.precedent.indexer.ingest.discover;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.index.LocalRepository;
import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Remotes;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a git repository's checkouts by reading its files, without running git. */
public final class Repositories {
    private static final String LINK = "gitdir:";
    private static final Pattern REMOTE =
            Pattern.compile("(?im)^\\s*\\[remote \"([^\"]+)\"\\][^\\[]*?^\\s*url\\s*=\\s*\"?([^\\s\"]+)");

    private Repositories() {}

    /** The project named in a file beside the transcript, for agents that write one. */
    public static @Nullable String projectBeside(SourceName name, Path transcript) {
        try {
            return Agents.forSource(name).projectOf(transcript);
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** The repository around a recorded folder, if that is on this machine. */
    public static @Nullable Checkout checkoutOf(String folder) {
        try {
            Path path = Path.of(folder);
            Path root = path.isAbsolute() ? checkoutRoot(path) : null;
            if (root == null) {
                return null;
            }
            Path main = mainCheckout(root);
            return new Checkout(main.toString(), !main.equals(root), remote(main));
        } catch (IOException | InvalidPathException unreadable) {
            return null;
        }
    }

    /** The remote named {@code origin}, or else the first. */
    private static @Nullable String remote(Path main) throws IOException {
        Path git = main.resolve(".git");
        String link = Files.isRegularFile(git) ? Disk.read(git).strip() : "";
        Path folder = link.startsWith(LINK)
                ? main.resolve(link.substring(LINK.length()).strip())
                : Files.isDirectory(git) ? git : main;
        return REMOTE.matcher(Disk.read(folder.resolve("config")))
                .results()
                .min(comparing(section -> !section.group(1).equals("origin")))
                .map(section -> Remotes.canonical(section.group(2)))
                .orElse(null);
    }

    public static LocalRepository around(Path workingFolder, String given) {
        try {
            Path path = workingFolder.resolve(given).normalize();
            Checkout checkout = checkoutOf(path.toString());
            return new LocalRepository(
                    path.toString(),
                    checkout != null,
                    checkoutsAround(path),
                    checkout == null ? null : checkout.remote());
        } catch (InvalidPathException foreign) {
            return new LocalRepository(given, false, List.of(given), null);
        }
    }

    /** All checkouts of the enclosing repository, main first; outside a repository, the folder itself. */
    private static List<String> checkoutsAround(Path folder) {
        Path root = requireNonNullElse(checkoutRoot(folder), folder);
        SequencedSet<String> checkouts = new LinkedHashSet<>(List.of(root.toString()));
        try {
            checkouts.add(root.toRealPath().toString());
            Path main = mainCheckout(root);
            checkouts.addFirst(main.toString());
            for (Path worktree : Disk.children(main.resolve(".git/worktrees"))) {
                String link = Disk.read(worktree.resolve("gitdir")).strip();
                if (!link.isEmpty()) {
                    checkouts.add(
                            Disk.folderOf(worktree.resolve(link).normalize()).toString());
                }
            }
        } catch (IOException | InvalidPathException unreadable) {
            return List.copyOf(checkouts);
        }
        return List.copyOf(checkouts);
    }

    private static @Nullable Path checkoutRoot(Path folder) {
        for (Path at = folder; at != null; at = at.getParent()) {
            if (Files.exists(at.resolve(".git"))) {
                return at;
            }
        }
        return null;
    }

    /** A linked worktree's {@code .git} is a file that points to {@code MAIN/.git/worktrees/NAME}. */
    private static Path mainCheckout(Path root) throws IOException {
        String link = Disk.read(root.resolve(".git")).strip();
        if (!link.startsWith(LINK)) {
            return root;
        }
        Path admin = root.resolve(link.substring(LINK.length()).strip()).normalize();
        if (!FileNames.name(admin, 1).equals("worktrees")) {
            return root;
        }
        Path shared = Disk.folderOf(Disk.folderOf(admin));
        return FileNames.name(shared, 0).equals(".git") ? Disk.folderOf(shared) : shared;
    }

    /** The checkouts around a folder named in a transcript; empty if it is not on this machine. */
    public static List<String> recordedCheckouts(String folder) {
        try {
            Path path = Path.of(folder);
            return path.isAbsolute() && Files.isDirectory(path) ? checkoutsAround(path) : List.of();
        } catch (InvalidPathException foreign) {
            return List.of();
        }
    }
}
