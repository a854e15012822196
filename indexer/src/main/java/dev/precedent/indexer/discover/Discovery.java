package dev.precedent.indexer.discover;

import dev.precedent.core.adapter.Adapter;
import dev.precedent.core.adapter.FileNames;
import dev.precedent.core.adapter.Home;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.model.FileMark;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scans the agents' folders and the further places that the user named. */
public record Discovery(Home home, List<Path> extraRoots, Path store) {
    private static final int DEEPEST = 12;
    private static final Set<String> NEVER_ENTERED = Set.of(".git", "node_modules");

    public Discovery with(Collection<Path> moreRoots) {
        return new Discovery(
                home,
                Stream.concat(extraRoots.stream(), moreRoots.stream())
                        .distinct()
                        .toList(),
                store);
    }

    public Listing scan() throws IOException {
        Listing listing = Listing.empty();
        for (Adapter adapter : Agents.ALL) {
            for (Path root : adapter.roots(home)) {
                walk(root, adapter, listing);
            }
        }
        for (Path root : extraRoots) {
            walk(root, null, listing);
        }
        return withoutCompressedTwins(listing);
    }

    public Listing scanOnly(Path root) throws IOException {
        Listing listing = Listing.empty();
        walk(root, null, listing);
        return withoutCompressedTwins(listing);
    }

    private static Listing withoutCompressedTwins(Listing listing) {
        // While a file is being compressed or expanded both forms exist, and the plain one is whole.
        listing.files()
                .keySet()
                .removeIf(path ->
                        path.endsWith(".zst") && listing.files().containsKey(path.substring(0, path.length() - 4)));
        return listing;
    }

    private void walk(Path root, @Nullable Adapter adapter, Listing listing) throws IOException {
        listing.roots().add(root);
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), DEEPEST, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (folder.equals(store) || NEVER_ENTERED.contains(FileNames.name(folder, 0))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                listing.folders().add(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                SourceName name = adapter == null ? null : adapter.identify(file);
                if (attributes.isRegularFile()
                        && (name != null
                                || (adapter == null && (file.equals(root) || Recognition.isCandidate(file))))) {
                    listing.files().putIfAbsent(file.toString(), new Found(file, mark(file, attributes), name));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                boolean absent = e instanceof NoSuchFileException
                        || e instanceof FileSystemLoopException
                        || (!(e instanceof AccessDeniedException) && !Files.exists(file));
                if (!absent) {
                    Gap gap = new Gap(file.toString(), Gap.Reason.UNREADABLE, 0, 1, UnreadableException.describe(e));
                    listing.unreadable().add(new Listing.Blocked(adapter == null ? null : adapter.agent(), gap));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException e) {
                return e == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, e);
            }
        });
    }

    /** How a file looks now; null if it cannot be seen. */
    public static @Nullable FileMark mark(Path file) {
        try {
            return mark(file, Files.readAttributes(file, BasicFileAttributes.class));
        } catch (IOException gone) {
            return null;
        }
    }

    private static FileMark mark(Path file, BasicFileAttributes attributes) {
        String path = file.toString();
        FileMark own = new FileMark(
                path,
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                Objects.hashCode(attributes.fileKey()),
                0);
        // SQLite writes to its log long before the database itself changes.
        FileMark log = path.endsWith(".db") ? mark(file.resolveSibling(file.getFileName() + "-wal")) : null;
        return log == null || log.size() == 0
                ? own
                : new FileMark(
                        path,
                        own.size() + log.size(),
                        Math.max(own.modifiedNanos(), log.modifiedNanos()),
                        own.fileKey(),
                        0);
    }
}
