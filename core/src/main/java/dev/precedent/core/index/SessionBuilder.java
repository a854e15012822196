package dev.precedent.core.index;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.model.Checkout;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.model.Title;
import dev.precedent.core.model.WorktreeLayouts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Builds sessions from the checkpoints of one catalog. */
final class SessionBuilder {
    /** The longest time from a command that launches an agent to the first entry of that agent's session. */
    private static final Duration LAUNCH_TIME = Duration.ofSeconds(45);

    private final Catalog catalog;
    private final SourceLinks links;

    SessionBuilder(Catalog catalog, SourceLinks links) {
        this.catalog = catalog;
        this.links = links;
    }

    /** Sources with the same group make one session, unless they ran in different folders. */
    String groupOf(Checkpoint checkpoint) {
        Checkpoint owner =
                links.attachedTo().getOrDefault(checkpoint.source().name().session(), checkpoint);
        SourceName name = owner.source().name();
        return String.join("\n", name.agent(), idOf(owner), name.subagent());
    }

    List<Session> build(List<Checkpoint> group) {
        if (group.size() == 1) {
            return List.of(assemble(group));
        }
        group.sort(SourceLinks::compare);
        return ProjectSplit.of(group, catalog).stream().map(this::assemble).toList();
    }

    /** A generation with no session id, such as an emptied file, inherits that of the previous one. */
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

    private Session assemble(List<Checkpoint> sources) {
        Checkpoint first = sources.getFirst();
        List<Checkpoint> transcripts = transcripts(sources);
        SessionKind kind = null;
        String project = null;
        Checkout checkout = null;
        String parent = null;
        String wraps = null;
        Title title = null;
        Instant started = null;
        Instant ended = null;
        SequencedSet<String> models = new LinkedHashSet<>();
        Counts counts = Counts.ZERO;
        for (Checkpoint source : sources) {
            SourceFacts facts = source.facts();
            boolean side = source.source().name().side();
            boolean log = source.source().name().isPromptLog();
            kind = kind == null ? facts.kind() : kind;
            parent = parent == null ? facts.parent() : parent;
            wraps = wraps == null ? facts.wraps() : wraps;
            if (source.project() != null && (project == null || !(side || log))) {
                project = source.project();
                checkout = source.source().checkout();
            }
            title = bestTitle(title, facts);
            started = started == null
                            || (facts.started() != null && facts.started().isBefore(started))
                    ? facts.started()
                    : started;
            ended = ended == null || (facts.ended() != null && facts.ended().isAfter(ended)) ? facts.ended() : ended;
            if (!side || models.isEmpty()) {
                for (String model : facts.models()) {
                    models.addLast(model);
                }
            }
            if (side ? !catalog.isReplaced(source.key()) : isAmong(source, transcripts)) {
                counts = counts.plus(facts.counts());
            }
        }
        SourceName name = first.source().name();
        String id = idOf(first);
        Checkpoint starter =
                links.attachedTo().isEmpty() ? null : links.attachedTo().get(SourceName.child(id));
        if (!name.subagent().isEmpty() || starter != null) {
            kind = SessionKind.SUBAGENT;
            parent = starter == null ? id : idOf(starter);
        } else if ((kind == null || kind == SessionKind.INTERACTIVE) && wasLaunched(first, started)) {
            kind = SessionKind.SCRIPTED;
        }
        return new Session(
                first.key(),
                name.agent(),
                id,
                name.subagent(),
                requireNonNullElse(kind, SessionKind.INTERACTIVE),
                project,
                checkout,
                title == null ? null : title.text(),
                title != null && title.origin() != Title.Origin.FIRST_PROMPT,
                parent,
                wraps,
                started,
                ended,
                List.copyOf(models),
                counts,
                sources,
                transcripts,
                null);
    }

    /** Whether a session in a nearby folder started this one's agent just before, as in tmux, where it looks interactive. */
    private boolean wasLaunched(Checkpoint first, @Nullable Instant started) {
        NavigableMap<Long, Checkpoint> byTime =
                links.launches().get(first.source().name().agent());
        return byTime != null
                && started != null
                && byTime.subMap(started.minus(LAUNCH_TIME).toEpochMilli(), started.toEpochMilli()).values().stream()
                        .anyMatch(launcher -> isNear(first.project(), launcher.project()));
    }

    private static boolean isNear(@Nullable String launched, @Nullable String launcher) {
        if (launched == null || launcher == null) {
            return false;
        }
        // This also holds for the worktrees of a repository, and for siblings such as shop-fix.
        return RecordedPaths.isTemporary(launched)
                || RecordedPaths.comparable(launched)
                        .contains("/"
                                + RecordedPaths.lastName(RecordedPaths.comparable(WorktreeLayouts.rootOf(launcher))));
    }

    /** Compares keys: whole checkpoints are slow to compare, and this runs for every source at every start. */
    private static boolean isAmong(Checkpoint source, List<Checkpoint> others) {
        for (Checkpoint other : others) {
            if (other.key().bits() == source.key().bits()) {
                return true;
            }
        }
        return false;
    }

    private List<Checkpoint> transcripts(List<Checkpoint> sources) {
        List<Checkpoint> transcripts = new ArrayList<>(sources.size());

        for (Checkpoint source : sources) {
            if (!source.source().name().side() && !catalog.isReplaced(source.key())) {
                transcripts.add(source);
            }
        }
        if (transcripts.size() > 1) {
            transcripts.removeIf(source -> source.source().name().isPromptLog() && !source.equals(sources.getFirst()));
        }
        if (transcripts.size() > 1 && !transcripts.getFirst().source().name().isImported()) {
            transcripts.removeIf(source -> source.source().name().isImported());
        }
        if (transcripts.size() > 1) {
            for (Checkpoint source : List.copyOf(transcripts)) {
                if (transcripts.stream().anyMatch(other -> !other.equals(source) && supersedes(other, source))) {
                    transcripts.remove(source);
                }
            }
        }
        return transcripts;
    }

    /**
     * An agent that migrates a session from a document to a log or a database copies all of it and keeps both.
     * Documents whose times do not overlap are parts of one session instead. A full copy supersedes an abridged one.
     */
    private static boolean supersedes(Checkpoint later, Checkpoint document) {
        SourceFacts old = document.facts();
        SourceFacts facts = later.facts();
        if (later.source().name().isAbridged() != document.source().name().isAbridged()) {
            return document.source().name().isAbridged()
                    && facts.counts().prompts() >= old.counts().prompts();
        }
        long needed = later.source().name().format() == SourceName.Format.LINES
                ? 1
                : old.counts().messages();
        return document.source().name().format() == SourceName.Format.SNAPSHOT
                && facts.counts().messages() >= needed
                && !isBefore(old.ended(), facts.started())
                && !isBefore(facts.ended(), old.started());
    }

    private static boolean isBefore(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && one.isBefore(other);
    }

    private @Nullable Title bestTitle(@Nullable Title current, SourceFacts facts) {
        Title best = facts.title() != null && facts.title().overrides(current) ? facts.title() : current;
        String given =
                facts.lastRecord() == null ? null : links.titlesByLastRecord().get(facts.lastRecord());
        return given != null && (best == null || best.origin() == Title.Origin.FIRST_PROMPT)
                ? new Title(given, Title.Origin.GENERATED)
                : best;
    }
}
