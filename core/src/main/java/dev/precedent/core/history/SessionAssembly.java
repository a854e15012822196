package dev.precedent.core.history;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Facts;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Tally;
import dev.precedent.core.model.Title;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Puts sessions together from their sources. Nothing of a session is stored, so any source may arrive at any time. */
final class SessionAssembly {
    private final Catalog catalog;
    private final Map<String, String> titlesByLastRecord = new HashMap<>();

    private SessionAssembly(Catalog catalog) {
        this.catalog = catalog;
    }

    static List<Session> of(Catalog catalog) {
        SessionAssembly assembly = new SessionAssembly(catalog);
        Map<String, List<Checkpoint>> groups = new HashMap<>();
        for (Checkpoint checkpoint : catalog.checkpoints()) {
            SourceName name = checkpoint.source().name();
            String group = String.join("\n", name.agent(), assembly.idOf(checkpoint), name.subagent());
            groups.computeIfAbsent(group, unused -> new ArrayList<>(2)).add(checkpoint);
            if (!checkpoint.facts().titlesOfOthers().isEmpty()) {
                assembly.noteTitles(checkpoint.facts().titlesOfOthers());
            }
        }
        List<Session> sessions = new ArrayList<>(groups.size());
        for (List<Checkpoint> group : groups.values()) {
            sessions.add(assembly.assemble(group));
        }
        return sessions;
    }

    private void noteTitles(Map<String, String> titles) {
        titles.forEach((record, title) ->
                titlesByLastRecord.merge(record, title, (one, other) -> one.compareTo(other) <= 0 ? one : other));
    }

    /** A generation that was emptied still belongs to the session of the one before it. */
    private String idOf(Checkpoint checkpoint) {
        for (Checkpoint at = checkpoint; at != null; at = previous(at)) {
            if (at.facts().session() != null) {
                return at.facts().session();
            }
        }
        return checkpoint.source().name().session();
    }

    private @Nullable Checkpoint previous(Checkpoint checkpoint) {
        SourceKey key = checkpoint.source().replaces();
        return key == null ? null : catalog.checkpoint(key);
    }

    private int compare(Checkpoint one, Checkpoint other) {
        SourceName first = one.source().name();
        SourceName second = other.source().name();
        int order = Boolean.compare(first.side(), second.side());
        // A session keeps its key when a snapshot of it joins it.
        order = order != 0 ? order : Boolean.compare(first.isImported(), second.isImported());
        order = order != 0 ? order : first.name().compareTo(second.name());
        return order != 0
                ? order
                : Integer.compare(one.source().ordinal(), other.source().ordinal());
    }

    private Session assemble(List<Checkpoint> sources) {
        if (sources.size() > 1) {
            sources.sort(this::compare);
        }
        Checkpoint first = sources.getFirst();
        List<Checkpoint> transcripts = transcripts(sources);
        SessionKind kind = null;
        String project = null;
        String repository = null;
        String parent = null;
        String wraps = null;
        Title title = null;
        Instant started = null;
        Instant ended = null;
        SequencedSet<String> models = new LinkedHashSet<>();
        Tally tally = Tally.ZERO;
        for (Checkpoint source : sources) {
            Facts facts = source.facts();
            boolean side = source.source().name().side();
            kind = kind == null ? facts.kind() : kind;
            parent = parent == null ? facts.parent() : parent;
            wraps = wraps == null ? facts.wraps() : wraps;
            if (source.project() != null && (!side || project == null)) {
                project = source.project();
                repository = source.source().repository();
            }
            title = bestTitle(title, facts);
            started = started == null
                            || (facts.started() != null && facts.started().isBefore(started))
                    ? facts.started()
                    : started;
            ended = ended == null || (facts.ended() != null && facts.ended().isAfter(ended)) ? facts.ended() : ended;
            for (String model : side ? List.<String>of() : facts.models()) {
                models.addLast(model);
            }
            if (side ? !catalog.isReplaced(source.key()) : isAmong(source, transcripts)) {
                tally = tally.plus(facts.tally());
            }
        }
        SourceName name = first.source().name();
        String id = idOf(first);
        if (!name.subagent().isEmpty()) {
            kind = SessionKind.SUBAGENT;
            parent = id;
        }
        return new Session(
                first.key(),
                name.agent(),
                id,
                name.subagent(),
                requireNonNullElse(kind, SessionKind.INTERACTIVE),
                project,
                repository,
                title == null ? null : title.text(),
                title != null && title.origin() != Title.Origin.FIRST_PROMPT,
                parent,
                wraps,
                started,
                ended,
                List.copyOf(models),
                tally,
                sources,
                transcripts);
    }

    /** By key, since comparing whole checkpoints is slow, and this runs for every source at every start. */
    private static boolean isAmong(Checkpoint source, List<Checkpoint> others) {
        for (Checkpoint other : others) {
            if (other.key().bits() == source.key().bits()) {
                return true;
            }
        }
        return false;
    }

    /** An agent that takes up a whole-file transcript again writes all of it to a new log, and leaves both. */
    private List<Checkpoint> transcripts(List<Checkpoint> sources) {
        List<Checkpoint> transcripts = new ArrayList<>(sources.size());
        boolean logged = false;
        for (Checkpoint source : sources) {
            if (!source.source().name().side() && !catalog.isReplaced(source.key())) {
                transcripts.add(source);
                logged |= source.source().name().layout() == SourceName.Layout.LINES
                        && source.facts().tally().messages() > 0;
            }
        }
        if (transcripts.size() > 1 && !transcripts.getFirst().source().name().isImported()) {
            transcripts.removeIf(source -> source.source().name().isImported());
        }
        if (logged && transcripts.size() > 1) {
            transcripts.removeIf(source -> source.source().name().layout() == SourceName.Layout.SNAPSHOT);
        }
        return transcripts;
    }

    private @Nullable Title bestTitle(@Nullable Title sofar, Facts facts) {
        Title best = facts.title() != null && facts.title().beats(sofar) ? facts.title() : sofar;
        String given = facts.lastRecord() == null ? null : titlesByLastRecord.get(facts.lastRecord());
        return given != null && (best == null || best.origin() == Title.Origin.FIRST_PROMPT)
                ? new Title(given, Title.Origin.GENERATED)
                : best;
    }
}
