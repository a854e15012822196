package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.index.Sessions;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.WordForms;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.PublishedSession;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamLookup;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.cluster.Where;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Fetches the team's sessions by name, whole, or as a list. */
record SessionFetcher(TeamSearcher searcher, Sessions own, Fetched fetched) {
    private static final int MAX_NAMED = 20;
    private static final int MAX_RELATIVES = 1000;
    private static final int MAX_LISTED = 2000;
    private static final int MAX_ENTRIES = 100_000;

    /** Tries what {@link Sessions#named} does, in the same order. The key of one of the store's sources means that source. */
    private List<SourceKey> named(String name) {
        Optional<SourceKey> key = SourceKey.parse(name);
        if (name.isBlank() || key.filter(own::has).isPresent()) {
            return List.of();
        }
        String lower = name.toLowerCase(Locale.ROOT);
        List<Query> ways = List.of(
                Where.among(Fields.NAMES, List.of(name, lower)),
                Where.startsWith(Fields.NAMES, name),
                Where.is(Fields.WHOLE_TITLE, name),
                Where.contains(Fields.WHOLE_TITLE, name));
        List<TeamDocument> found = ways.stream()
                .map(way -> searcher.find(
                                TeamLookup.best(sessions(way), MAX_NAMED).descending(Fields.CLOCK))
                        .documents())
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<TeamDocument> byOwnKey = found.stream()
                .filter(session -> keysOf(session).anyMatch(one -> key.equals(Optional.of(one))))
                .toList();
        if (!byOwnKey.isEmpty()) {
            found = List.of(fullest(name, byOwnKey));
            fetched.namedByOwnKey().add(found.getFirst().sessionKey());
        }
        found.stream()
                .filter(session -> keysOf(session)
                        .anyMatch(one ->
                                session.member().keyInTeam(one).toString().equals(lower)))
                .forEach(session -> fetched.namedByKeyInTeam().add(session.sessionKey()));
        fetched.add(found);
        return found.stream().map(TeamDocument::sessionKey).toList();
    }

    private static Stream<SourceKey> keysOf(TeamDocument session) {
        return requireNonNull(session.details()).sources().stream().map(PublishedSession.Part::key);
    }

    /** Several members may have published one session, or different ones with one key. */
    private static TeamDocument fullest(String name, List<TeamDocument> newestFirst) {
        if (newestFirst.stream()
                        .map(session -> requireNonNull(session.details()).started())
                        .distinct()
                        .count()
                > 1) {
            throw new PrecedentException(
                    PrecedentException.Kind.AMBIGUOUS,
                    "'%s' is a key in several members' stores. Use one of these in its place: %s"
                            .formatted(
                                    name,
                                    newestFirst.stream()
                                            .map(session -> session.member()
                                                            .keyInTeam(SourceKey.parse(name)
                                                                    .orElseThrow())
                                                    + " (" + Redactor.DEFAULT.line(session.owner()) + ")")
                                            .collect(joining(", "))));
        }
        return newestFirst.getFirst();
    }

    /** With its forks and subagents. */
    List<SourceKey> withRelatives(String name) {
        List<SourceKey> keys = named(name);
        if (!keys.isEmpty()) {
            fetched.add(searcher.find(TeamLookup.best(sessions(Where.among(Fields.LINEAGE, keys)), MAX_RELATIVES))
                    .documents());
        }
        return keys;
    }

    /** Fetches all entries of the session, unless the name is ambiguous or the store will answer for it. */
    void whole(String name) {
        List<SourceKey> keys = withRelatives(name);
        List<TeamDocument> wanted = fetched.sessions().stream()
                .filter(session -> keys.contains(session.sessionKey())
                        && (fetched.namedByKeyInTeam().contains(session.sessionKey())
                                || !FetchedSessions.isHeld(requireNonNull(session.details()), own)))
                .toList();
        if (wanted.size() == 1) {
            entriesOf(wanted.getFirst());
        }
    }

    private void entriesOf(TeamDocument document) {
        SourceKey session = document.sessionKey();
        List<TeamDocument> found = searcher.scan(
                Where.all(List.of(Where.is(TeamDocument.Type.ENTRY), Where.is(Fields.SESSION, session.toString()))),
                MAX_ENTRIES,
                Fields.SOURCE,
                Fields.PLACE);
        fetched.add(found);
        long published = requireNonNull(document.details()).entries();
        if (found.size() < published) {
            fetched.gaps().add("only %d of the %d entries of %s were read".formatted(found.size(), published, session));
        }
    }

    /** A filter of entries selects the sessions that have such an entry, so one of each is fetched. */
    void list(FilterTranslator filters, String title, boolean all) {
        int size = all ? TeamLookup.MAX_SIZE : MAX_LISTED;
        List<TeamLookup> lookups = filters.narrowsEntries()
                ? filters.entriesOfEachSession(size)
                : List.of(TeamLookup.best(filters.sessions(titled(title)), size));
        List<TeamSearcher.Found> found = searcher.find(
                lookups.stream().map(lookup -> lookup.descending(Fields.CLOCK)).toList());
        found.forEach(some -> fetched.add(some.documents()));
        if (found.stream().anyMatch(TeamSearcher.Found::full)) {
            fetched.gaps().add("only its latest %d matches were looked at; --until reaches the others".formatted(size));
        }
    }

    private static Query titled(String words) {
        return Where.all(Stream.of(
                        words.replace('"', ' ').toLowerCase(Locale.ROOT).split("\\s+", -1))
                .filter(word -> !word.isEmpty() && word.chars().allMatch(letter -> letter < 128))
                .map(word -> Where.any(Stream.concat(Stream.of(word), WordForms.of(word).stream())
                        .map(form -> Where.contains(Fields.WHOLE_TITLE, form))
                        .toList()))
                .toList());
    }

    /** Fetches the sessions of the entries that have been fetched, and their ancestors. */
    void fetchMissing() {
        List<SourceKey> missing = fetched.missingSessions();
        for (int from = 0; from < missing.size(); from += TeamLookup.MAX_SIZE) {
            List<SourceKey> some = missing.subList(from, Math.min(missing.size(), from + TeamLookup.MAX_SIZE));
            fetched.add(searcher.find(TeamLookup.best(sessions(Where.among(Fields.SESSION, some)), TeamLookup.MAX_SIZE))
                    .documents());
        }
    }

    private static Query sessions(Query query) {
        return Where.all(List.of(Where.is(TeamDocument.Type.SESSION), query));
    }
}
