package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.TeamOrigin;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.team.cluster.EpochMillis;
import dev.precedent.indexer.team.cluster.PublishedEntry;
import dev.precedent.indexer.team.cluster.PublishedSession;
import dev.precedent.indexer.team.cluster.TeamDocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the fetched documents into sessions and entries, and leaves out the sessions that the store has or has forgotten. */
final class FetchedSessions {
    private final Fetched fetched;
    private final Map<SourceKey, TeamDocument> shown = new LinkedHashMap<>();

    /** For each source's key in the team, the key that it is shown with. */
    private final Map<SourceKey, SourceKey> keys = new HashMap<>();

    FetchedSessions(Fetched fetched, Sessions own, Tombstones forgotten, String self) {
        this.fetched = fetched;
        Set<SourceKey> taken = new HashSet<>();
        Set<SourceKey> forgottenKeys = forgotten.keys();
        for (TeamDocument document : fetched.sessions()) {
            PublishedSession details = requireNonNull(document.details());
            boolean isForgotten = document.owner().equals(self)
                    && (forgottenKeys.contains(details.key())
                            || forgotten.coversSession(
                                    requireNonNull(document.agent()), details.id(), details.subagent()));
            if (isForgotten
                    || (isHeld(details, own) && !fetched.namedByKeyInTeam().contains(document.sessionKey()))) {
                continue;
            }
            Map<SourceKey, SourceKey> sources = new HashMap<>();
            for (PublishedSession.Part source : details.sources()) {
                SourceKey inTeam = document.member().keyInTeam(source.key());
                sources.put(
                        inTeam,
                        fetched.namedByOwnKey().contains(document.sessionKey()) && !own.has(source.key())
                                ? source.key()
                                : inTeam);
            }
            if (sources.size() < details.sources().size()
                    || sources.values().stream().anyMatch(key -> own.has(key) || taken.contains(key))) {
                fetched.gaps()
                        .add("the session %s was left out, since one of its keys is taken"
                                .formatted(document.sessionKey()));
            } else {
                taken.addAll(sources.values());
                keys.putAll(sources);
                shown.put(document.sessionKey(), document);
            }
        }
    }

    /** Whether the store has the same session, at least as far. */
    static boolean isHeld(PublishedSession published, Sessions own) {
        Session session = own.has(published.key()) ? own.of(published.key()) : null;
        return session != null
                && Objects.equals(published.started(), EpochMillis.of(session.started()))
                && requireNonNullElse(published.ended(), 0L) <= requireNonNullElse(EpochMillis.of(session.ended()), 0L);
    }

    /** Empty if its session is left out, or is just being published or removed. */
    Optional<Entry> entry(TeamDocument document) {
        PublishedEntry entry = requireNonNull(document.entry());
        return keyOf(document, entry.source())
                .filter(key -> shown.containsKey(document.sessionKey()))
                .map(entry::in);
    }

    private Optional<SourceKey> keyOf(TeamDocument document, @Nullable SourceKey own) {
        return Optional.ofNullable(own).map(document.member()::keyInTeam).map(keys::get);
    }

    List<Session> sessions() {
        Map<SourceKey, List<PublishedEntry>> bySource = new HashMap<>();
        for (TeamDocument document : fetched.entries()) {
            PublishedEntry entry = requireNonNull(document.entry());
            keyOf(document, entry.source())
                    .ifPresent(key -> bySource.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(entry));
        }
        return shown.values().stream()
                .map(document -> session(document, bySource))
                .toList();
    }

    private Session session(TeamDocument document, Map<SourceKey, List<PublishedEntry>> entries) {
        PublishedSession details = requireNonNull(document.details());
        List<Checkpoint> sources = new ArrayList<>();
        List<Checkpoint> transcripts = new ArrayList<>();
        for (PublishedSession.Part part : details.sources()) {
            SourceKey key = keyOf(document, part.key()).orElseThrow();
            // A source can replace only one that precedes it in its own session.
            SourceKey replaces = keyOf(document, part.replaces())
                    .filter(earlier -> sources.stream().map(Checkpoint::key).anyMatch(earlier::equals))
                    .orElse(null);
            SourceName name = new SourceName(
                    requireNonNull(document.agent()),
                    key.toString(),
                    details.id(),
                    details.subagent(),
                    part.plainText() ? SourceName.Format.TEXT : SourceName.Format.LINES,
                    part.side());
            sources.add(checkpoint(
                    new Source(key, name, 0, part.file(), replaces, part.onDisk(), 0, null, null),
                    part.lines(),
                    entries.getOrDefault(key, List.of())));
            if (part.current()) {
                transcripts.add(sources.getLast());
            }
        }
        return new Session(
                sources.getFirst().key(),
                requireNonNull(document.agent()),
                details.id(),
                details.subagent(),
                details.kind(),
                details.folder(),
                null,
                details.title(),
                details.named(),
                details.parentId(),
                null,
                EpochMillis.toInstant(details.started()),
                EpochMillis.toInstant(details.ended()),
                details.models(),
                details.counts(),
                sources,
                transcripts,
                new TeamOrigin(
                        document.owner(),
                        requireNonNull(document.repository()),
                        details.hasRemote(),
                        details.checkouts()));
    }

    private static Checkpoint checkpoint(Source source, long lines, List<PublishedEntry> entries) {
        long last = entries.stream().mapToLong(PublishedEntry::line).reduce(lines, Math::max);
        List<LineRange> abandoned = entries.stream()
                .filter(PublishedEntry::abandoned)
                .map(entry -> new LineRange(entry.line(), entry.line()))
                .toList();
        return new Checkpoint(
                source,
                Extent.EMPTY,
                new ReadPosition(0, 0, last + 1, 0, 0, 0, false),
                SourceFacts.NONE.withAbandoned(abandoned));
    }
}
