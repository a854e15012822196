package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks up the current generation of each source by name, path or session. */
final class SourceLookup {
    private final Map<String, List<Checkpoint>> byIdentity = new HashMap<>();
    private final Map<String, Checkpoint> byPath = new HashMap<>();
    private final Map<String, List<Checkpoint>> allByPath = new HashMap<>();
    /** A transcript of each session. */
    private final Map<String, Checkpoint> sessions = new HashMap<>();

    private final Catalog catalog;

    SourceLookup(Catalog catalog) {
        this.catalog = catalog;
        for (Checkpoint checkpoint : catalog.checkpoints()) {
            Source source = checkpoint.source();
            if (catalog.isReplaced(source.key())) {
                continue;
            }
            byIdentity
                    .computeIfAbsent(source.name().identity(), identity -> new ArrayList<>(1))
                    .add(checkpoint);
            allByPath.computeIfAbsent(source.path(), path -> new ArrayList<>(1)).add(checkpoint);
            Checkpoint earlier = byPath.get(source.path());
            if (earlier == null
                    || (source.onDisk() == earlier.source().onDisk()
                            ? source.ordinal() > earlier.source().ordinal()
                            : source.onDisk())) {
                byPath.put(source.path(), checkpoint);
            }
            for (String session :
                    source.name().side() || source.name().isPromptLog() ? Set.<String>of() : sessionsOf(checkpoint)) {
                sessions.merge(
                        session,
                        checkpoint,
                        (one, other) -> one.project() == null
                                        || other.source().name().subagent().isEmpty()
                                ? other
                                : one);
            }
        }
    }

    List<Checkpoint> named(SourceName name) {
        return byIdentity.getOrDefault(name.identity(), List.of());
    }

    @Nullable
    Checkpoint at(String path) {
        return byPath.get(path);
    }

    List<Checkpoint> allAt(String path) {
        return allByPath.getOrDefault(path, List.of());
    }

    boolean hasTranscriptFor(SourceName side) {
        return sessions.containsKey(session(side));
    }

    /** The session's working folder, if known. */
    @Nullable
    String projectOf(SourceName name) {
        Checkpoint transcript = name.session().isEmpty() ? null : sessions.get(session(name));
        return transcript == null ? null : transcript.project();
    }

    static String session(SourceName name) {
        return session(name.agent(), name.session());
    }

    static String session(String agent, String id) {
        return String.join("/", agent, id);
    }

    /** All session names by which other files may refer to this transcript. */
    static Set<String> sessionsOf(Checkpoint transcript) {
        SourceName name = transcript.source().name();
        Set<String> all = new HashSet<>(List.of(session(name)));
        if (transcript.facts().session() != null) {
            all.add(session(name.agent(), transcript.facts().session()));
        }
        transcript.facts().attachments().forEach(attachment -> all.add(session(name.agent(), attachment)));
        return all;
    }

    /** Starts a new source with the first free ordinal. */
    Checkpoint create(SourceName name, String path, @Nullable SourceKey replaces) {
        int ordinal = 0;
        while (catalog.checkpoint(SourceKey.of(name, ordinal)) != null) {
            ordinal++;
        }
        return Checkpoint.start(new Source(name, ordinal, path, replaces), Extent.EMPTY);
    }
}
