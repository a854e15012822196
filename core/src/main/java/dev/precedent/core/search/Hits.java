package dev.precedent.core.search;

import dev.precedent.core.evidence.Excerpts;
import dev.precedent.core.history.History;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.Question;
import dev.precedent.core.ranking.Candidate;
import dev.precedent.core.ranking.RankedWord;
import dev.precedent.core.schema.Row;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes hits of candidates: chooses the original, cuts its passage and names the copies. */
final class Hits {
    private static final int REPLY = 150;
    private static final int MOST_COPIES = 50;
    private static final int SHORTEST_COPIED = 200;
    private static final double AS_GOOD = 2;

    private final History history;
    private final PassageCutter cutter;
    private final Exchanges exchanges;
    private final Question question;
    private final boolean strict;
    private final int length;

    Hits(
            History history,
            Excerpts excerpts,
            Highlighter highlighter,
            Exchanges exchanges,
            Question question,
            boolean strict,
            int length) {
        this.question = question;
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
                group.best().signals(),
                cursor);
    }

    /**
     * The earliest member that still stands. A short text, such as a command or an error, recurs without being copied, so
     * of those only the members count whose surroundings fit the query about as well as the best one's.
     */
    Row original(HitGroup group) throws IOException {
        if (group.repetitions().isEmpty()) {
            return group.best().row();
        }
        boolean copied = !group.best().row().isCommand()
                && !group.best().row().isFailure()
                && history.entries().load(group.best().row()).text().length() >= SHORTEST_COPIED;
        List<Row> members = inOrder(group.members().stream()
                .filter(member -> copied || group.best().score() - member.score() <= AS_GOOD)
                .toList());
        for (Row member : members.subList(0, Math.min(members.size(), MOST_COPIES))) {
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
                .filter(word -> !RankedWord.frames(question, word))
                .map(cutter.excerpts().gate()::line)
                .toList();
    }

    private List<Row> inOrder(List<Candidate> members) {
        return members.stream()
                .map(Candidate::row)
                .sorted(Comparator.<Row>comparingLong(row -> row.clock() == 0 ? Long.MAX_VALUE : row.clock())
                        .thenComparing(new Originality(history)))
                .toList();
    }

    private List<Ref> copies(Row original, HitGroup group) throws IOException {
        Stream<Row> inRelatives =
                history.entries().copiesOf(original, MOST_COPIES).stream().sorted(new Originality(history));
        return Stream.concat(inRelatives, inOrder(group.members()).stream())
                .filter(copy -> copy.document() != original.document()
                        && !history.catalog().isReplaced(copy.source()))
                .map(Row::ref)
                .limit(MOST_COPIES)
                .toList();
    }
}
