package dev.precedent.indexer.ingest.discover;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import java.io.File;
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
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scans the agents' folders, the known projects and the user's extra roots for transcripts. */
public record Discovery(Home home, List<Path> extraRoots, List<Path> projects, Path store) {
    static final int MAX_DEPTH = 12;
    private static final String COMPRESSED = ".zst";
    private static final String WAL = "-wal";

    /** The step of the coarsest file times, with a margin. */
    private static final long COARSEST_TIME_MILLIS = 2500;

    private static final Set<String> SKIPPED_FOLDERS = Set.of(".git", "node_modules");

    public Discovery with(Collection<Path> moreRoots) {
        return new Discovery(
                home,
                Stream.concat(extraRoots.stream(), moreRoots.stream())
                        .distinct()
                        .toList(),
                projects,
                store);
    }

    /** For two of one workspace. A record's {@code equals} takes a new JVM 20 ms to link. */
    public boolean hasSameRootsAs(Discovery other) {
        return extraRoots.equals(other.extraRoots) && projects.equals(other.projects);
    }

    /** A file or folder to scan. The adapter is null if formats must be detected from content. */
    public record Place(Path path, @Nullable Adapter adapter) {}

    public List<Place> roots() {
        List<Place> roots = new ArrayList<>();
        for (Agent agent : Agents.ALL) {
            for (Root root : agent.roots(home)) {
                roots.add(new Place(root.path(), root.adapter()));
            }
            for (Root file : agent.projectFiles()) {
                for (Path project : projects) {
                    if (project.resolve(file.path()).toFile().exists()) {
                        roots.add(new Place(project.resolve(file.path()), file.adapter()));
                    }
                }
            }
        }
        for (Path root : extraRoots) {
            roots.add(new Place(root, null));
        }
        return roots;
    }

    public Listing scan() throws IOException {
        Listing listing = Listing.empty();
        for (Place root : roots()) {
            listing.roots().add(root.path());
            if (!isAbsent(root.path())) {
                walk(root, root.path(), listing);
            }
        }
        return withoutDuplicates(listing);
    }

    /** Most roots do not exist, and a check is much cheaper than an exception. One that may be there but hidden is a gap. */
    private static boolean isAbsent(Path root) {
        File at = root.toFile();
        if (at.exists()) {
            return false;
        }
        while (at != null && !at.exists()) {
            at = at.getParentFile();
        }
        return at != null && at.canExecute();
    }

    /** Updates an earlier listing, assuming that only these paths have changed. */
    public Listing rescan(Listing earlier, Collection<Path> changed) throws IOException {
        Listing listing = earlier.copy();
        List<Place> roots = roots();
        for (Path path : withCompanions(changed)) {
            listing.remove(path);
            Listing found = Listing.empty();
            for (Place root : roots) {
                if (root.path().startsWith(path)) {
                    walk(root, root.path(), found);
                } else if (path.startsWith(root.path())) {
                    walk(root, path, found);
                }
            }
            listing.addAll(found);
        }
        for (String path : List.copyOf(listing.updated())) {
            String plain = path.endsWith(COMPRESSED) ? path.substring(0, path.length() - COMPRESSED.length()) : path;
            if (listing.files().containsKey(plain)) {
                listing.removeFile(plain + COMPRESSED);
            }
        }
        // A folder is listed again whole, though most of its files are as they were.
        listing.updated()
                .removeIf(path -> !earlier.updated().contains(path)
                        && Objects.equals(
                                earlier.files().get(path), listing.files().get(path)));
        return listing;
    }

    /** Adds the database for a WAL file, and for any other the compressed form that may have replaced it and the file that it is a companion of. */
    private static Set<Path> withCompanions(Collection<Path> paths) {
        Set<Path> all = new HashSet<>(paths);
        for (Path path : paths) {
            String name = FileNames.name(path, 0);
            for (Adapter adapter : Agents.ADAPTERS) {
                all.addAll(adapter.readWith(path));
            }
            all.add(path.resolveSibling(
                    name.endsWith(WAL) ? name.substring(0, name.length() - WAL.length()) : name + COMPRESSED));
        }
        return all;
    }

    public static boolean shouldEnter(Path folder) {
        return !SKIPPED_FOLDERS.contains(FileNames.name(folder, 0));
    }

    public Listing scanOnly(Path root) throws IOException {
        Listing listing = Listing.empty();
        listing.roots().add(root);
        walk(new Place(root, null), root, listing);
        return withoutDuplicates(listing);
    }

    private static Listing withoutDuplicates(Listing listing) {
        // Both forms exist during compression or expansion, and the plain one is complete.
        listing.files()
                .keySet()
                .removeIf(path -> path.endsWith(COMPRESSED)
                        && listing.files().containsKey(path.substring(0, path.length() - COMPRESSED.length())));
        return listing;
    }

    private void walk(Place root, Path start, Listing listing) throws IOException {
        Adapter adapter = root.adapter();
        int depth = Math.max(0, MAX_DEPTH - (start.getNameCount() - root.path().getNameCount()));
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (folder.equals(store)
                        || !shouldEnter(folder)
                        || (adapter != null
                                && !folder.equals(root.path())
                                && !adapter.enters(root.path().relativize(folder)))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                long modified = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
                boolean settled = Math.abs(System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(modified))
                        > COARSEST_TIME_MILLIS;
                listing.folders().putIfAbsent(folder, settled ? modified : Listing.UNSETTLED);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isSymbolicLink() && !file.equals(root.path())) {
                    listing.folders().put(Disk.folderOf(file), Listing.UNSETTLED);
                }
                SourceName name = adapter == null ? null : adapter.identify(file);
                if (attributes.isRegularFile()
                        && (name != null
                                || (adapter == null
                                        && (file.equals(root.path()) || FormatDetector.isCandidate(file))))) {
                    // On Windows the attributes come from the folder's entry, which lags while a writer has the file
                    // open.
                    FileStamp fresh = Platform.isWindows() ? stamp(file) : null;
                    listing.files()
                            .putIfAbsent(
                                    FilePaths.text(file),
                                    new DiscoveredFile(file, fresh != null ? fresh : stamp(file, attributes), name));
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
                    listing.unreadable().add(new Listing.Unreadable(adapter == null ? null : adapter.agent(), gap));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException e) {
                return e == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, e);
            }
        });
    }

    /** Returns null if the file's attributes cannot be read. */
    public static @Nullable FileStamp stamp(Path file) {
        try {
            return stamp(file, Files.readAttributes(file, BasicFileAttributes.class));
        } catch (IOException gone) {
            return null;
        }
    }

    private static FileStamp stamp(Path file, BasicFileAttributes attributes) {
        String path = FilePaths.text(file);
        long size = attributes.size();
        long modified = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        for (Path companion : attributes.isRegularFile() ? companions(file, path) : List.<Path>of()) {
            File other = companion.toFile();
            long length = other.length();
            size += length;
            // Merely reading a database may create an empty WAL file.
            if (length > 0 || other.isDirectory()) {
                modified = Math.max(modified, modifiedNanos(companion));
            }
        }
        return new FileStamp(path, size, modified, Objects.hashCode(attributes.fileKey()), 0);
    }

    /** 0 if it cannot be read. */
    public static long modifiedNanos(Path file) {
        try {
            return Files.getLastModifiedTime(file).to(TimeUnit.NANOSECONDS);
        } catch (IOException gone) {
            return 0;
        }
    }

    /** Files that count toward this file's stamp. SQLite writes first to its WAL, beside a link's target. */
    private static List<Path> companions(Path file, String path) {
        if (path.endsWith(".jsonl") || path.endsWith(".txt") || path.endsWith(".zst")) {
            return List.of();
        }
        List<Path> companions = new ArrayList<>();
        for (Adapter adapter : Agents.ADAPTERS) {
            companions.addAll(adapter.companions(file));
        }
        if (!path.endsWith(".json")) {
            Path real = Files.isSymbolicLink(file) ? Disk.resolved(file) : file;
            companions.add(real.resolveSibling(real.getFileName() + WAL));
        }
        return companions;
    }
}
