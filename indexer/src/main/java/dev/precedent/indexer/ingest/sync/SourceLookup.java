package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.Lazy;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks up the current generation of each source by name, path or session. */
final class SourceLookup {
    private final Catalog catalog;

    // Each is built on first use, since an append needs only the first.
    private final Lazy<Map<String, List<Checkpoint>>> byPath = new Lazy<>(() -> groupedBy(Source::path));
    private final Lazy<Map<String, List<Checkpoint>>> byName =
            new Lazy<>(() -> groupedBy(source -> source.name().name()));
    private final Lazy<Map<String, Checkpoint>> transcripts = new Lazy<>(this::transcriptsBySession);

    SourceLookup(Catalog catalog) {
        this.catalog = catalog;
    }

    private Map<String, List<Checkpoint>> groupedBy(Function<Source, String> key) {
        Map<String, List<Checkpoint>> groups =
                HashMap.newHashMap(catalog.checkpoints().size());
        for (Checkpoint checkpoint : catalog.checkpoints()) {
            if (!catalog.isReplaced(checkpoint.key())) {
                groups.computeIfAbsent(key.apply(checkpoint.source()), unused -> new ArrayList<>(1))
                        .add(checkpoint);
            }
        }
        return groups;
    }

    private Map<String, Checkpoint> transcriptsBySession() {
        Map<String, Checkpoint> sessions = new HashMap<>();
        for (Checkpoint checkpoint : catalog.checkpoints()) {
            SourceName name = checkpoint.source().name();
            if (!name.side() && !name.isPromptLog() && !catalog.isReplaced(checkpoint.key())) {
                for (String session : sessionsOf(checkpoint)) {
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
        return sessions;
    }

    List<Checkpoint> named(SourceName name) {
        return byName.get().getOrDefault(name.name(), List.of()).stream()
                .filter(known -> known.source().name().agent().equals(name.agent()))
                .toList();
    }

    /** Prefers a source that is on disk, and then the latest generation. */
    @Nullable
    Checkpoint at(String path) {
        return allAt(path).stream()
                .max(Comparator.<Checkpoint, Boolean>comparing(
                                known -> known.source().onDisk())
                        .thenComparingInt(known -> known.source().ordinal()))
                .orElse(null);
    }

    List<Checkpoint> allAt(String path) {
        return byPath.get().getOrDefault(path, List.of());
    }

    boolean hasTranscriptFor(SourceName side) {
        return transcripts.get().containsKey(session(side));
    }

    /** The session's working folder, if known. */
    @Nullable
    String projectOf(SourceName name) {
        Checkpoint transcript =
                name.session().isEmpty() ? null : transcripts.get().get(session(name));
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
