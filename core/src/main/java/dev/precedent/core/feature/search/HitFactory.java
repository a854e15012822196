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

/** Builds a hit from a group of candidates: chooses the original, cuts its passage and lists its copies. */
final class HitFactory {
    private static final int REPLY_LENGTH = 150;
    private static final int MAX_COPIES = 50;
    private static final int MIN_COPIED_LENGTH = 200;
    private static final double SCORE_MARGIN = 2;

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

    /** @param alwaysWithReply whether to attach the exchange's final reply to any entry, not only to a prompt */
    Hit of(HitGroup group, String cursor, boolean alwaysWithReply) throws IOException {
        EntryRow row = original(group);
        PassageCutter.Matched matched = cutter.match(history.entries().load(row));
        EntryRow reply = alwaysWithReply || row.role() == Role.USER
                ? exchanges.finalReply(row).orElse(null)
                : null;
        List<Highlighter.Match> matches = matched.matches();
        boolean matchesAll = strict || cutter.highlighter().matchesAll(matches);
        return new Hit(
                cutter.brief(matched, length, matchesAll, copies(row, group)),
                reply == null
                        ? null
                        : cutter.excerpts().beginning(history.entries().load(reply), REPLY_LENGTH),
                List.of(),
                group.copyCount(),
                matchesAll,
                strict ? List.of() : lacking(matches),
                group.best().score(),
                explain ? group.best().signals() : null,
                cursor);
    }

    /**
     * The earliest member that was neither abandoned nor replaced. Commands, errors and short texts recur without being
     * copied, so for those only members that score close to the best are considered.
     */
    EntryRow original(HitGroup group) throws IOException {
        if (group.duplicates().isEmpty()) {
            return group.best().row();
        }
        boolean copied = !group.best().row().isCommand()
                && !group.best().row().isFailure()
                && history.entries().load(group.best().row()).text().length() >= MIN_COPIED_LENGTH;
        List<EntryRow> members = oldestFirst(group.members().stream()
                .filter(member -> copied || group.best().score() - member.score() <= SCORE_MARGIN)
                .toList());
        for (EntryRow member : members.subList(0, Math.min(members.size(), MAX_COPIES))) {
            Entry entry = history.entries().load(member);
            if (!history.isAbandoned(entry) && !history.catalog().isReplaced(member.source())) {
                return member;
            }
        }
        return members.getFirst();
    }

    /** Adds the context, and removes from the missing words those found in it or in the session's title. */
    Hit withContext(Hit hit, List<Hit.Part> parts) {
        Stream<String> shown = Stream.concat(
                Stream.ofNullable(hit.excerpt().session().title()),
                parts.stream().map(part -> part.excerpt().text()));
        List<String> stillLacking = lacking(shown.flatMap(text -> cutter.highlighter().matches(text).stream())
                .toList());
        return hit.with(
                parts, hit.lacking().stream().filter(stillLacking::contains).toList());
    }

    private List<String> lacking(List<Highlighter.Match> matches) {
        return cutter.highlighter().lacking(matches).stream()
                .filter(word -> !RankedWord.isFraming(parsed, word))
                .map(cutter.excerpts().redactor()::line)
                .toList();
    }

    private List<EntryRow> oldestFirst(List<Candidate> members) {
        return members.stream()
                .map(Candidate::row)
                .sorted(Comparator.<EntryRow>comparingLong(row -> row.clock() == 0 ? Long.MAX_VALUE : row.clock())
                        .thenComparing(new OriginalFirstComparator(history)))
                .toList();
    }

    private List<Ref> copies(EntryRow original, HitGroup group) throws IOException {
        Stream<EntryRow> inRelatives =
                history.entries().copiesOf(original, MAX_COPIES).stream().sorted(new OriginalFirstComparator(history));
        return Stream.concat(inRelatives, oldestFirst(group.members()).stream())
                .filter(copy -> copy.document() != original.document()
                        && !history.catalog().isReplaced(copy.source()))
                .map(EntryRow::ref)
                .limit(MAX_COPIES)
                .toList();
    }
}
