package dev.precedent.core.search;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.ranking.Candidate;
import dev.precedent.core.ranking.Feature;
import dev.precedent.core.schema.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes hits of candidates: chooses the original, cuts its passage and names the copies. */
final class Hits {
    private static final int REPLY = 150;
    private static final int MOST_COPIES = 50;

    private final History history;
    private final PassageCutter cutter;
    private final Exchanges exchanges;
    private final boolean strict;
    private final int length;

    Hits(History history, Excerpts excerpts, Highlighter highlighter, Exchanges exchanges, boolean strict, int length) {
        this.history = history;
        this.exchanges = exchanges;
        this.strict = strict;
        this.length = length;
        cutter = new PassageCutter(excerpts, highlighter);
    }

    PassageCutter cutter() {
        return cutter;
    }

    /** @param alwaysWithReply whether any entry, and not only a prompt, is given the reply that ended its exchange */
    Hit of(HitGroup group, String cursor, boolean alwaysWithReply) throws IOException {
        Row row = original(group);
        PassageCutter.Matched matched = cutter.match(history.entries().load(row));
        Row reply = alwaysWithReply || row.role() == Role.USER
                ? exchanges.finalReply(row).orElse(null)
                : null;
        List<Highlighter.Match> held = new ArrayList<>(matched.matches());
        if (isFoundByTitle(group.best())) {
            held.addAll(cutter.highlighter()
                    .matches(requireNonNullElse(
                            history.sessions().of(row.source()).title(), "")));
        }
        boolean holdsAll = strict || cutter.highlighter().holdsAll(held);
        return new Hit(
                cutter.brief(matched, length, holdsAll, copies(row, group)),
                reply == null
                        ? null
                        : cutter.excerpts().opening(history.entries().load(reply), REPLY),
                List.of(),
                group.copyCount(),
                holdsAll,
                strict
                        ? List.of()
                        : cutter.highlighter().lacking(held).stream()
                                .map(cutter.excerpts().gate()::line)
                                .toList(),
                group.best().score(),
                group.best().signals(),
                cursor);
    }

    private static boolean isFoundByTitle(Candidate candidate) {
        return candidate.assessment() != null
                && candidate.assessment().features().get(Feature.NAMED_SESSION) > 0;
    }

    /** The earliest member that still stands. */
    Row original(HitGroup group) throws IOException {
        if (group.repetitions().isEmpty()) {
            return group.best().row();
        }
        List<Row> members = inOrder(group);
        for (Row member : members.subList(0, Math.min(members.size(), MOST_COPIES))) {
            Entry entry = history.entries().load(member);
            if (!history.isAbandoned(entry) && !history.catalog().isReplaced(member.source())) {
                return member;
            }
        }
        return members.getFirst();
    }

    private List<Row> inOrder(HitGroup group) {
        return group.members().stream()
                .map(Candidate::row)
                .sorted(Comparator.<Row>comparingLong(row -> row.clock() == 0 ? Long.MAX_VALUE : row.clock())
                        .thenComparing(new Originality(history)))
                .toList();
    }

    private List<Ref> copies(Row original, HitGroup group) throws IOException {
        Stream<Row> inRelatives =
                history.entries().copiesOf(original, MOST_COPIES).stream().sorted(new Originality(history));
        return Stream.concat(inRelatives, inOrder(group).stream())
                .filter(copy -> copy.document() != original.document()
                        && !history.catalog().isReplaced(copy.source()))
                .map(Row::ref)
                .limit(MOST_COPIES)
                .toList();
    }
}
