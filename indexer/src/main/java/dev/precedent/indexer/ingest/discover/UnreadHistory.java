package dev.precedent.indexer.ingest.discover;

import static java.util.Comparator.comparing;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds data among the agents' transcripts that no adapter reads, to detect new layouts. */
public final class UnreadHistory {
    public enum Kind implements Labelled {
        FILE,
        TABLE,
        FOLDER
    }

    /** An unread file, table or folder. {@code part} is the table's name, or empty. */
    public record Item(Kind kind, String agent, Path path, String part) {}

    /** Binary files, OS metadata and temporary files. */
    private static final Pattern NEVER_HISTORY = Pattern.compile(
            "(?i)\\.DS_Store|\\._.*|Thumbs\\.db|desktop\\.ini|.*-(wal|shm|journal)|.*\\.(lock|tmp|png|jpe?g|gif|webp|pdf|bin)");

    private UnreadHistory() {}

    public static List<Item> find(Discovery discovery) throws IOException {
        List<Item> items = new ArrayList<>();
        Listing listing = discovery.scan();
        for (Discovery.Place root : discovery.roots()) {
            Adapter adapter = root.adapter();
            if (adapter != null) {
                addFiles(root.path(), adapter, listing, items);
                addOtherProfiles(root.path(), adapter, discovery, items);
            }
        }
        for (DiscoveredFile file : listing.files().values()) {
            addTables(file, items);
        }
        items.sort(comparing(Item::path).thenComparing(Item::part));
        return items;
    }

    private static void addFiles(Path root, Adapter adapter, Listing listing, List<Item> items) throws IOException {
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Discovery.MAX_DEPTH, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return listing.folders().containsKey(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                // A folder is visited as a file only at the depth limit.
                boolean unread = attributes.isDirectory()
                        || (attributes.isRegularFile()
                                && attributes.size() > 0
                                && adapter.identify(file) == null
                                && !listing.files().containsKey(FilePaths.text(file))
                                && !NEVER_HISTORY
                                        .matcher(FileNames.name(file, 0))
                                        .matches());
                if (unread && !adapter.ignores(file)) {
                    items.add(new Item(Kind.FILE, adapter.agent(), file, ""));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException alreadyAGap) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** Finds second profiles such as {@code ~/.claude-work}, whose variable is set only by a shell alias. */
    private static void addOtherProfiles(Path root, Adapter adapter, Discovery discovery, List<Item> items)
            throws IOException {
        Path home = discovery.home().folder();
        if (!root.startsWith(home) || root.getNameCount() < home.getNameCount() + 2 || !Files.isReadable(home)) {
            return;
        }
        String own = root.getName(home.getNameCount()).toString();
        for (Path sibling : Disk.children(home)) {
            Path other = sibling.resolve(home.resolve(own).relativize(root));
            if (FileNames.name(sibling, 0).matches(Pattern.quote(own) + "[-_.\\d].*")
                    && Files.isDirectory(other)
                    && discovery.roots().stream()
                            .noneMatch(known -> Disk.resolved(other).startsWith(Disk.resolved(known.path())))) {
                items.add(new Item(Kind.FOLDER, adapter.agent(), other, ""));
            }
        }
    }

    private static void addTables(DiscoveredFile file, List<Item> items) {
        try {
            SourceName name = file.name() == null && !file.stamp().path().endsWith(".jsonl")
                    ? FormatDetector.of(file.path())
                    : file.name();
            if (name != null && name.format() == SourceName.Format.SNAPSHOT) {
                for (String table : Agents.forSource(name).unreadParts(file.path())) {
                    items.add(new Item(Kind.TABLE, name.agent(), file.path(), table));
                }
            }
        } catch (IOException | LinkageError alreadyAGap) {
            return;
        }
    }
}
