package dev.precedent.indexer.admin;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.precedent.core.decode.RecoveredEntries;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.ingest.discover.UnreadHistory;
import dev.precedent.indexer.ingest.sync.CatchUp;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.ingest.sync.Workspace;
import dev.precedent.indexer.ingest.sync.WriteFailures;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import dev.precedent.indexer.store.Disk;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Archive;
import dev.precedent.indexer.store.archive.ArchiveFile;
import dev.precedent.indexer.store.archive.Quarantine;
import dev.precedent.indexer.store.index.IndexSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks a store without taking its lock. It writes only a temporary probe file. */
public final class Doctor {
    private static final long LOW_SPACE = 200 << 20;

    private final Store store;
    private final Archive archive;
    private final Redactor redactor;
    private final List<Diagnosis.Finding> findings = new ArrayList<>();

    private Doctor(Store store, Redactor redactor) {
        this.store = store;
        this.redactor = redactor;
        archive = new Archive(store);
    }

    public static Diagnosis examine(Workspace workspace, Redactor redactor, Deadline deadline) throws IOException {
        Store store = workspace.store();
        Doctor doctor = new Doctor(store, redactor);
        int sources = doctor.archive.keys().size();
        boolean stored = store.exists();
        if (stored) {
            doctor.checkContents();
            doctor.checkSmallFiles();
            doctor.checkPermissions();
            doctor.checkSpace();
        } else {
            sources = doctor.checkTranscripts(workspace, deadline);
        }
        doctor.checkUnread(workspace.discovery());
        workspace
                .missingRoots()
                .forEach(problem -> doctor.report(Diagnosis.Severity.WARNING, "root_missing", "%s", problem));
        UnarchivedFiles unarchived = WriteFailures.probe(workspace);
        if (unarchived != null) {
            doctor.report(
                    Diagnosis.Severity.ERROR,
                    "not_archived",
                    "%s",
                    unarchived.explanation(workspace.clock().instant()));
        }
        doctor.findings.sort(comparing(Diagnosis.Finding::severity));
        return new Diagnosis(sources, stored, List.copyOf(doctor.findings));
    }

    /** Indexes the transcripts in memory, and returns the number of sources. */
    private int checkTranscripts(Workspace workspace, Deadline deadline) throws IOException {
        try (ReadView view = CatchUp.withoutWriting(workspace, deadline)) {
            findings.addAll(
                    FormatChangeDetector.find(History.of(view.reader(), view.catalog(), view.originals()), redactor));
            int sources = view.catalog().checkpoints().size();
            if (sources == 0 || !view.remaining().isEmpty()) {
                report(
                        Diagnosis.Severity.NOTE,
                        "no_store",
                        "There is no store at %s yet, and so not all could be checked. The first search or sync that can write there makes it.",
                        store.folder());
            }
            return sources;
        }
    }

    private void checkContents() throws IOException {
        boolean damaged = IndexSnapshot.isDamaged(store);
        if (damaged) {
            report(
                    Diagnosis.Severity.ERROR,
                    "index_damaged",
                    "The index is missing, damaged or outdated. precedent rebuild makes it anew from the archive.");
        }
        // Open the index first: a concurrent writer can then only put the archive ahead, which is not an error.
        try (IndexSnapshot snapshot = damaged ? IndexSnapshot.empty(true) : IndexSnapshot.open(store)) {
            History history = History.of(snapshot.reader(), snapshot.catalog(), SliceResolver.NONE);
            boolean behind = false;
            for (Checkpoint checkpoint : history.catalog().checkpoints()) {
                boolean archiveIsAhead =
                        checkArchive(checkpoint, history.catalog().isReplaced(checkpoint.key()));
                behind |= archiveIsAhead || checkpoint.isBehind();
                checkEntries(checkpoint, history);
            }
            for (SourceKey key : archive.keys()) {
                behind |= history.catalog().checkpoint(key) == null;
            }
            if (!damaged && (behind || store.has(Store.Marker.FORGETTING))) {
                String command = store.has(Store.Marker.SYNCING) || store.has(Store.Marker.FORGETTING)
                        ? "sync"
                        : "sync --verify";
                report(
                        Diagnosis.Severity.NOTE,
                        "unfinished",
                        "A writer is at work, or was interrupted. precedent %s finishes its work.",
                        command);
            }
            findings.addAll(FormatChangeDetector.find(history, redactor));
        }
        for (Path file : new Quarantine(store).allFiles()) {
            report(
                    Diagnosis.Severity.ERROR,
                    "archive_damaged",
                    "%s could not be opened, or no longer says which source it holds. zstd -dc may still read most of it; remove it afterwards.",
                    file);
        }
    }

    /** Returns whether the archive is ahead of the index. */
    private boolean checkArchive(Checkpoint checkpoint, boolean replaced) throws IOException {
        Diagnosis.Severity severity = replaced ? Diagnosis.Severity.WARNING : Diagnosis.Severity.ERROR;
        Path path = archive.path(checkpoint.key());
        String remedy = checkpoint.source().onDisk() && !replaced
                ? "precedent sync --verify reads the transcript again."
                : "precedent sync --verify saves what the index has of it; only a backup has the original.";
        try (ArchiveFile file = archive.read(checkpoint.key())) {
            long indexed = checkpoint.extent().length();
            if (file.source() == null || file.extent().length() < indexed) {
                report(severity, "archive_damaged", "%s holds less than was indexed from it. %s", path, remedy);
                return false;
            }
            List<Gap> damage = new ArrayList<>();
            file.read(0, damage::add).skipNBytes(indexed);
            RecoveredEntries recovered = file.recovered();
            if (!damage.isEmpty()) {
                String kept = damage.stream().allMatch(gap -> recovered.isWholeAt(gap.offset()))
                        ? "All its text"
                        : "What the index had of it";
                report(
                        severity,
                        "archive_damaged",
                        "%s is damaged from line %d. %s",
                        lostPiece(file)
                                        .map(piece -> piece + " is missing or damaged, and so ")
                                        .orElse("")
                                + path,
                        damage.getFirst().line(),
                        recovered.isEmpty() ? remedy : kept + " was saved; only a backup has the original records.");
            }
            return file.extent().length() > indexed;
        } catch (UnreadableException cannotBeOpened) {
            report(Diagnosis.Severity.ERROR, "archive_unreadable", "%s cannot be opened. Check its permissions.", path);
            return false;
        } catch (NoSuchFileException missing) {
            if (!Tombstones.of(store).covers(checkpoint)) {
                report(severity, "archive_missing", "%s is missing. %s", path, remedy);
            }
            return false;
        }
    }

    private Optional<Path> lostPiece(ArchiveFile file) throws IOException {
        for (String piece : new TreeSet<>(file.sharedPieces())) {
            if (!archive.shared().isIntact(piece)) {
                return Optional.of(archive.shared().path(piece));
            }
        }
        return Optional.empty();
    }

    private void checkEntries(Checkpoint checkpoint, History history) throws IOException {
        long actual = history.entries().rowsOf(checkpoint.key()).stream()
                .filter(row -> !row.superseded())
                .count();
        long expected = checkpoint.facts().counts().entries();
        if (actual != expected) {
            report(
                    Diagnosis.Severity.ERROR,
                    "index_damaged",
                    "The index holds %d entries of %s where it should hold %d. Run precedent rebuild.",
                    actual,
                    checkpoint.key(),
                    expected);
        }
    }

    /** There may be many unread files, so they are grouped into one finding per agent. */
    private void checkUnread(Discovery discovery) throws IOException {
        Map<Object, List<UnreadHistory.Item>> groups = UnreadHistory.find(discovery).stream()
                .collect(groupingBy(
                        item -> item.kind() == UnreadHistory.Kind.FILE ? item.agent() : item,
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<UnreadHistory.Item> items : groups.values()) {
            UnreadHistory.Item first = items.getFirst();
            String message = switch (first.kind()) {
                case FILE ->
                    "Files of no known kind lie among the transcripts and are not searched, such as %s. If one is a transcript, give it to precedent sync."
                            .formatted(first.path());
                case TABLE ->
                    "The table '%s' of %s has rows, and is not searched. A newer release of Precedent may read it."
                            .formatted(first.part(), first.path());
                case FOLDER ->
                    "%s looks like another profile's transcripts, and is not searched. To add it, give it to precedent sync."
                            .formatted(first.path());
            };
            findings.add(new Diagnosis.Finding(
                    Diagnosis.Severity.WARNING,
                    "unread_" + first.kind().label(),
                    redactor.line(message),
                    first.agent(),
                    items.size(),
                    null));
        }
    }

    private void checkSmallFiles() throws IOException {
        if (store.hasBlankFormat()) {
            report(
                    Diagnosis.Severity.WARNING,
                    "format_damaged",
                    "The store's FORMAT file is empty. precedent sync --verify writes it again.");
        }
        for (Gap gap : RememberedPaths.damage(store)) {
            report(
                    Diagnosis.Severity.ERROR,
                    "paths_damaged",
                    "Line %d of %s is no path. Remove it, and give its folder to precedent sync again.",
                    gap.line(),
                    gap.file());
        }
        if (Tombstones.of(store).isDamaged()) {
            report(
                    Diagnosis.Severity.ERROR,
                    "forgotten_damaged",
                    "%s has a line that names no session, so a forgotten one may return. Remove the line, and forget that session again.",
                    store.tombstones());
        }
    }

    private void checkPermissions() throws IOException {
        List<Path> exposed = new ArrayList<>();
        if (Disk.isPosix(store.folder())) {
            for (Path top : List.of(
                    store.archive(),
                    store.indexes(),
                    store.sessionLogs(),
                    store.tombstones(),
                    store.rememberedPaths())) {
                findExposed(top, exposed);
            }
            if (isExposed(store.folder())) {
                exposed.addFirst(store.folder());
            }
        }
        if (!exposed.isEmpty()) {
            findings.add(new Diagnosis.Finding(
                    Diagnosis.Severity.WARNING,
                    "permissions",
                    redactor.line(
                            "Other users have access to %s, and the store holds unmasked text. Run: chmod -R go= %s"
                                    .formatted(exposed.getFirst(), store.folder())),
                    null,
                    exposed.size(),
                    null));
        }
        if (!Files.isWritable(store.folder())) {
            report(
                    Diagnosis.Severity.WARNING,
                    "read_only",
                    "The store cannot be written here. Answers are current, but nothing new is archived.");
        }
    }

    private static void findExposed(Path path, List<Path> exposed) throws IOException {
        if (isExposed(path)) {
            exposed.add(path);
        }
        for (Path child : Disk.children(path)) {
            findExposed(child, exposed);
        }
    }

    private static boolean isExposed(Path path) throws IOException {
        try {
            return !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                    .endsWith("------");
        } catch (NoSuchFileException gone) {
            return false;
        }
    }

    private void checkSpace() throws IOException {
        long free = Files.getFileStore(store.folder()).getUsableSpace();
        long needed = Math.max(LOW_SPACE, 2 * Disk.size(store.indexes()));
        if (free < needed) {
            report(
                    Diagnosis.Severity.WARNING,
                    "disk_space",
                    "Only %d MB are free, and syncing or rebuilding may need %d MB. Free some space.",
                    free >> 20,
                    needed >> 20);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void report(Diagnosis.Severity severity, String kind, String format, Object... values) {
        findings.add(new Diagnosis.Finding(severity, kind, redactor.line(format.formatted(values))));
    }
}
