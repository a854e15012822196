package dev.precedent.indexer.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.FileNames;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.agent.adapter.Runner;
import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.FilePaths;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts back whole transcripts and finds those to delete, in their agent's own folders only. It never changes or replaces a file.
 *
 * @param scanned the folders that are synced. A source outside them came from a backup of another home
 */
public record TranscriptFiles(History history, OriginalRecords originals, Home home, List<Path> scanned) {
    private record Place(Checkpoint source, Path file) {}

    /** The session with its subagents and, where a fork only refers to its parent's transcript, its ancestors. */
    static Set<Session> neededToResume(Session session, Sessions sessions) {
        Set<Session> needed = sessions.withSubagents(List.of(session));
        needed.addAll(forksNeedParent(session) ? sessions.ancestors(session) : List.of());
        return needed;
    }

    private static boolean forksNeedParent(Session session) {
        return Agents.require(session.agent())
                .runner()
                .filter(Runner::forksNeedParent)
                .isPresent();
    }

    /** Where the session's latest transcript is, or would be put back. Empty if it has none that is a file of its own. */
    public Optional<Path> latest(Session session) {
        return session.transcripts().stream()
                .filter(source -> source.key().equals(session.latest().key()) && isWholeFile(source))
                .findFirst()
                .flatMap(source -> isHere(source.source())
                        ? Optional.of(FilePaths.parse(source.source().path()))
                        : locate(source));
    }

    /** Whether its agent can find the session as it is. */
    public boolean isPresent(Session session) {
        SourceName name = session.latest().name();
        return latest(session).map(TranscriptFiles::exists).orElse(false)
                || (isHere(session.latest()) && !name.isPromptLog() && !name.isImported());
    }

    /** Whether its agent can find the session, and the transcripts that a fork refers to. */
    public boolean isResumable(Session session) {
        return isPresent(session)
                && (!forksNeedParent(session)
                        || history.sessions().ancestors(session).stream()
                                .allMatch(one -> isPresent(one) || latest(one).isEmpty()));
    }

    /** Whether it is a fork that may refer to a transcript which the store does not hold. */
    public boolean lacksParent(Session session) {
        return forksNeedParent(session)
                && session.parentId() != null
                && history.sessions().parent(session) == null;
    }

    private boolean isHere(Source source) {
        return source.onDisk() && scanned.stream().anyMatch(FilePaths.parse(source.path())::startsWith);
    }

    /** An agent that is still open may write a line or two where its deleted transcript was. The conversation is then in an earlier generation. */
    private Checkpoint withConversation(Checkpoint source) {
        for (Checkpoint at = source;
                at != null;
                at = at.source().replaces() == null
                        ? null
                        : history.catalog().checkpoint(at.source().replaces())) {
            if (at.facts().counts().messages() > 0) {
                return at;
            }
        }
        return source;
    }

    /** Writes the missing files of a session, all or none, and returns them. */
    public List<Path> restore(Session session) throws IOException {
        List<Place> missing = new ArrayList<>();
        for (Place place : places(neededToResume(session, history.sessions()))) {
            Checkpoint fullest = withConversation(place.source());
            if (!exists(place.file()) && !isHere(place.source().source())) {
                missing.add(new Place(fullest, place.file()));
            } else if (!fullest.key().equals(place.source().key())) {
                throw PrecedentException.usage(
                        "%s no longer holds the conversation, and no file is written over. Move it away, and run this again."
                                .formatted(place.source().source().path()));
            }
        }
        List<Path> written = new ArrayList<>();
        try {
            for (Place place : missing) {
                if (write(place)) {
                    written.add(place.file());
                }
            }
        } catch (IOException | RuntimeException e) {
            for (Path file : written) {
                Files.deleteIfExists(file);
            }
            throw e;
        }
        return written;
    }

    /** The files that hold the session and its subagents. Throws if it cannot be deleted without harm to another. */
    public List<Path> deletable(Session session) {
        Sessions sessions = history.sessions();
        if (sessions.has(session.key())
                && isPresent(session)
                && places(List.of(session)).stream()
                        .noneMatch(place ->
                                place.source().key().equals(session.latest().key()) && isTheFile(place))) {
            throw PrecedentException.usage(
                    "%s is a database or a document, or lies outside the agent's folders, so it is not deleted. Leave out --transcript."
                            .formatted(session.latest().path()));
        }
        if (forksNeedParent(session)) {
            for (Session fork : sessions.all()) {
                if (fork.kind() != SessionKind.SUBAGENT && session.equals(sessions.parent(fork))) {
                    throw PrecedentException.usage(
                            "Its fork %s cannot be resumed without this transcript. Remove that first."
                                    .formatted(fork.key()));
                }
            }
        }
        return places(sessions.withSubagents(List.of(session))).stream()
                .filter(this::isTheFile)
                .flatMap(place -> Stream.of(place.file(), Path.of(place.file() + ".zst")))
                .distinct()
                .filter(Files::isRegularFile)
                .toList();
    }

    private List<Place> places(Collection<Session> sessions) {
        return sessions.stream()
                .flatMap(session -> session.sources().stream())
                .filter(source -> history.sessions().has(source.key())
                        && !history.catalog().isReplaced(source.key())
                        && isWholeFile(source))
                .flatMap(source -> locate(source).map(file -> new Place(source, file)).stream())
                .toList();
    }

    /** Whether the archive holds the file's bytes or, for a small JSON file beside a transcript, its value. */
    private static boolean isWholeFile(Checkpoint source) {
        SourceName name = source.source().name();
        return name.format() != SourceName.Format.SNAPSHOT
                || Agents.forSource(name).isArchivedWhole(name);
    }

    /** False if the source is a file that is synced from somewhere else. */
    private boolean isTheFile(Place place) {
        Source source = place.source().source();
        return !isHere(source)
                || source.path().equals(place.file().toString())
                || source.path().equals(place.file() + ".zst");
    }

    private static boolean exists(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS) || Files.exists(Path.of(file + ".zst"));
    }

    /**
     * The file's place in this home: where it was, or else the same place below a folder of the same name, since it may
     * have come from another machine. A path from a backup can lead nowhere else.
     */
    private Optional<Path> locate(Checkpoint source) {
        SourceName name = source.source().name();
        String recorded = source.source().path().replace('\\', '/').replaceFirst("\\.zst$", "");
        List<Root> roots = Agents.require(name.agent()).roots(home);
        Stream<Path> moved = roots.stream().flatMap(root -> below(root.path(), recorded).stream());
        return Stream.concat(Stream.of(FilePaths.parse(recorded)), moved)
                .map(Path::normalize)
                .filter(file -> roots.stream()
                        .anyMatch(root -> file.startsWith(root.path())
                                && name.equals(root.adapter().identify(file))))
                .findFirst();
    }

    private static Optional<Path> below(Path root, String recorded) {
        String folder = "/" + FileNames.name(root, 0) + "/";
        int at = recorded.lastIndexOf(folder);
        return at < 0
                ? Optional.empty()
                : Optional.of(root.resolve(FilePaths.parse(recorded.substring(at + folder.length()))));
    }

    /** False if the file has appeared meanwhile. */
    private boolean write(Place place) throws IOException {
        Path folder = Disk.folderOf(place.file());
        Disk.createFolder(folder);
        Path temporary = Files.createTempFile(folder, ".precedent-", ".tmp");
        try {
            try (InputStream in = originals.bytesOf(place.source());
                    OutputStream out = Files.newOutputStream(temporary)) {
                if (place.source().source().name().format() == SourceName.Format.SNAPSHOT) {
                    out.write(new String(in.readAllBytes(), UTF_8)
                            .lines()
                            .reduce("", (earlier, later) -> later)
                            .getBytes(UTF_8));
                } else {
                    in.transferTo(out);
                }
            }
            if (!originals.damage().isEmpty()) {
                throw new PrecedentException(
                        PrecedentException.Kind.STORE_DAMAGED,
                        "The archive of %s is damaged, so it cannot be put back as it was. Restore a backup, or use precedent handoff."
                                .formatted(place.file()));
            }
            Files.move(temporary, place.file());
            return true;
        } catch (FileAlreadyExistsException appeared) {
            return false;
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
