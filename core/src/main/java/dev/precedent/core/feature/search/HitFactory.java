package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes hits of candidates: chooses the original, cuts its passage and names the copies. */
final class HitFactory {
    private static final int REPLY = 150;
    private static final int MOST_COPIES = 50;
    private static final int SHORTEST_COPIED = 200;
    private static final double AS_GOOD = 2;

    private final History history;
    private final PassageCutter cutter;
    private final ExchangeFinder exchanges;
    private final ParsedQuery parsed;
    private final boolean strict;
    private final boolean explain;
    private final int length;

    HitFactory(
            History history,
            ExcerptFactory excerpts,
            Highlighter highlighter,
            ExchangeFinder exchanges,
            ParsedQuery parsed,
            boolean strict,
            boolean explain,
            int length) {
        this.parsed = parsed;
        this.history = history;
        this.exchanges = exchanges;
        this.strict = strict;
        this.explain = explain;
        this.length = length;
        cutter = new PassageCutter(excerpts, highlighter);
    }

    PassageCutter cutter() {
        return cutter;
    }

    /** @param alwaysWithReply whether any entry, and not only a prompt, is given the reply that ended its exchange */
    Hit of(HitGroup group, String cursor, boolean alwaysWithReply) throws IOException {
        EntryRow row = original(group);
        PassageCutter.Matched matched = cutter.match(history.entries().load(row));
        EntryRow reply = alwaysWithReply || row.role() == Role.USER
                ? exchanges.finalReply(row).orElse(null)
                : null;
        List<Highlighter.Match> held = matched.matches();
        boolean holdsAll = strict || cutter.highlighter().holdsAll(held);
        return new Hit(
                cutter.brief(matched, length, holdsAll, copies(row, group)),
                reply == null
                        ? null
                        : cutter.excerpts().opening(history.entries().load(reply), REPLY),
                List.of(),
                group.copyCount(),
                holdsAll,
                strict ? List.of() : lacking(held),
                group.best().score(),
                explain ? group.best().signals() : null,
                cursor);
    }

    /**
     * The earliest member that still stands. A short text, such as a command or an error, recurs without being copied, so
     * of those only the members count whose surroundings fit the query about as well as the best one's.
     */
    EntryRow original(HitGroup group) throws IOException {
        if (group.repetitions().isEmpty()) {
            return group.best().row();
        }
        boolean copied = !group.best().row().isCommand()
                && !group.best().row().isFailure()
                && history.entries().load(group.best().row()).text().length() >= SHORTEST_COPIED;
        List<EntryRow> members = inOrder(group.members().stream()
                .filter(member -> copied || group.best().score() - member.score() <= AS_GOOD)
                .toList());
        for (EntryRow member : members.subList(0, Math.min(members.size(), MOST_COPIES))) {
            Entry entry = history.entries().load(member);
            if (!history.isAbandoned(entry) && !history.catalog().isReplaced(member.source())) {
                return member;
            }
        }
        return members.getFirst();
    }

    /** The hit with its exchange. It no longer lacks the words that the exchange or its session's title holds. */
    Hit withContext(Hit hit, List<Hit.Part> parts) {
        Stream<String> shown = Stream.concat(
                Stream.ofNullable(hit.excerpt().session().title()),
                parts.stream().map(part -> part.excerpt().text()));
        List<String> stillLacking = lacking(shown.flatMap(text -> cutter.highlighter().matches(text).stream())
                .toList());
        return hit.with(
                parts, hit.lacking().stream().filter(stillLacking::contains).toList());
    }

    private List<String> lacking(List<Highlighter.Match> held) {
        return cutter.highlighter().lacking(held).stream()
                .filter(word -> !RankedWord.frames(parsed, word))
                .map(cutter.excerpts().redactor()::line)
                .toList();
    }

    private List<EntryRow> inOrder(List<Candidate> members) {
        return members.stream()
                .map(Candidate::row)
                .sorted(Comparator.<EntryRow>comparingLong(row -> row.clock() == 0 ? Long.MAX_VALUE : row.clock())
                        .thenComparing(new OriginalFirstComparator(history)))
                .toList();
    }

    private List<Ref> copies(EntryRow original, HitGroup group) throws IOException {
        Stream<EntryRow> inRelatives =
                history.entries().copiesOf(original, MOST_COPIES).stream().sorted(new OriginalFirstComparator(history));
        return Stream.concat(inRelatives, inOrder(group.members()).stream())
                .filter(copy -> copy.document() != original.document()
                        && !history.catalog().isReplaced(copy.source()))
                .map(EntryRow::ref)
                .limit(MOST_COPIES)
                .toList();
    }
}
