package dev.precedent.indexer.team.query;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.PublishedEntry;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamLookup;
import dev.precedent.indexer.team.cluster.TeamSearcher;
import dev.precedent.indexer.team.cluster.Where;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.opensearch.client.opensearch._types.query_dsl.Query;

/** Fetches what surrounds some entries. */
record ExchangeFetcher(TeamSearcher searcher) {
    /** The entries on either side, among which a call's result is. */
    private static final int NEARBY_LINES = 60;

    private static final int NEARBY_ENTRIES = 2 * NEARBY_LINES;
    private static final int LAST_REPLIES = 3;
    private static final int PER_REQUEST = 50;

    List<TeamDocument> around(List<TeamDocument> entries) {
        List<TeamDocument> found = new ArrayList<>();
        for (int from = 0; from < entries.size(); from += PER_REQUEST) {
            searcher.find(entries.subList(from, Math.min(entries.size(), from + PER_REQUEST)).stream()
                            .flatMap(ExchangeFetcher::lookups)
                            .toList())
                    .forEach(some -> found.addAll(some.documents()));
        }
        return found;
    }

    /** The exchange's prompt, the next reply, the last replies, the next prompt and, for a call or a result, the other one. */
    private static Stream<TeamLookup> lookups(TeamDocument document) {
        PublishedEntry entry = requireNonNull(document.entry());
        long place = Schema.sortKey(entry.line(), entry.part());
        Query source = inSourceOf(document);
        Query turn = Where.between(Fields.TURN, entry.turn(), entry.turn());
        Query after = Where.between(Fields.PLACE, place + 1, Long.MAX_VALUE);
        Query replies = Where.all(List.of(source, turn, after, role(Role.ASSISTANT)));
        Stream<TeamLookup> messages = Stream.of(
                TeamLookup.best(
                                Where.all(List.of(
                                        source, turn, Where.between(Fields.PLACE, 0, place - 1), role(Role.USER))),
                                1)
                        .descending(Fields.PLACE),
                TeamLookup.best(replies, 1).ascending(Fields.PLACE),
                TeamLookup.best(replies, LAST_REPLIES).descending(Fields.PLACE),
                TeamLookup.best(Where.all(List.of(source, after, role(Role.USER))), 1)
                        .ascending(Fields.PLACE));
        Query nearby = Where.between(
                Fields.PLACE,
                Schema.sortKey(Math.max(0, entry.line() - NEARBY_LINES), 0),
                Schema.sortKey(entry.line() + NEARBY_LINES, 0));
        return entry.tool() == null
                ? messages
                : Stream.concat(
                        messages,
                        Stream.of(TeamLookup.best(
                                Where.all(List.of(
                                        source,
                                        nearby,
                                        role(entry.role() == Role.TOOL_CALL ? Role.TOOL_RESULT : Role.TOOL_CALL))),
                                NEARBY_ENTRIES)));
    }

    /** One entry of each exchange. */
    static List<TeamDocument> oneOfEach(List<TeamDocument> entries) {
        Set<List<Object>> seen = new HashSet<>();
        return entries.stream()
                .filter(document -> seen.add(List.of(
                        document.member(),
                        requireNonNull(document.entry()).source(),
                        document.entry().turn())))
                .toList();
    }

    static Query inSourceOf(TeamDocument document) {
        return Where.is(
                Fields.SOURCE,
                document.member()
                        .keyInTeam(requireNonNull(document.entry()).source())
                        .toString());
    }

    private static Query role(Role role) {
        return FilterTranslator.keyword(Schema.ROLE, role.label());
    }
}
