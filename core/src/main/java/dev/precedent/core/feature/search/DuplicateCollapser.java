package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.Feature;
import dev.precedent.core.feature.search.ranking.Features;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups ranked candidates with identical or nearly identical text into one hit.
 *
 * <p>Identical texts are found by fingerprint. Near duplicates are found by comparing text, for the top hits only, and
 * must agree in the sentences that match: a plan revised in just those sentences is a separate hit.
 */
final class DuplicateCollapser {
    /** Only this many top hits absorb near duplicates. */
    private static final int TOP_HITS = 20;

    private static final int MAX_TEXTS = 200;

    /** Must be equal within a group. For example, a failed and a successful run of a command stay separate. */
    private record Traits(
            boolean failed,
            boolean onNamedDate,
            @Nullable BitSet words,
            @Nullable EntryRow uniqueRow) {
        static Traits of(EntryRow row) {
            return new Traits(row.failed(), false, null, null);
        }

        static Traits of(Candidate candidate) {
            Candidate.Assessment assessment = candidate.assessment();
            if (assessment == null) {
                return of(candidate.row());
            }
            Features features = assessment.features();
            boolean foundIndirectly = assessment.words().isEmpty()
                    || features.get(Feature.NAMED_SESSION) > 0
                    || features.get(Feature.COMMIT_OUTPUT) > 0;
            return new Traits(
                    candidate.row().failed(),
                    features.get(Feature.NAMED_PERIOD) > 0,
                    assessment.words(),
                    foundIndirectly ? candidate.row() : null);
        }
    }

    private record Key(long fingerprint, Traits traits) {}

    private final History history;
    private final Highlighter highlighter;
    private final Map<Integer, ComparableText> texts = new HashMap<>();

    DuplicateCollapser(History history, Highlighter highlighter) {
        this.history = history;
        this.highlighter = highlighter;
    }

    /** Groups are ordered by their best members. Once the deadline has passed, only identical texts are grouped. */
    List<HitGroup> collapse(List<Candidate> ranked, Deadline deadline) throws IOException {
        Map<Key, List<Candidate>> identical = new LinkedHashMap<>();
        Map<Key, Key> firstAssessed = new HashMap<>();
        for (Candidate candidate : ranked) {
            Key own = new Key(candidate.row().fingerprint(), Traits.of(candidate));
            // Candidates past the quotas have no assessment, so they join the best group with the same text.
            Key first =
                    firstAssessed.computeIfAbsent(new Key(own.fingerprint(), Traits.of(candidate.row())), key -> own);
            identical
                    .computeIfAbsent(candidate.assessment() == null ? first : own, key -> new ArrayList<>(1))
                    .add(candidate);
        }
        List<HitGroup> groups = new ArrayList<>();
        identical.values().forEach(same -> groups.add(new HitGroup(same.getFirst(), same.subList(1, same.size()))));
        for (int leader = 0; leader < Math.min(TOP_HITS, groups.size()) && !deadline.passed(); leader++) {
            for (int other = leader + 1; other < groups.size(); other++) {
                if (isDuplicate(groups.get(leader), groups.get(other).best())) {
                    groups.set(
                            leader,
                            groups.get(leader).with(groups.remove(other--).members()));
                }
            }
        }
        return groups;
    }

    private boolean isDuplicate(HitGroup group, Candidate other) throws IOException {
        EntryRow one = group.best().row();
        boolean resembles =
                Fingerprint.mayResemble(one.fingerprint(), other.row().fingerprint());
        boolean quotes = mayQuote(other.row(), one);
        boolean quoted = mayQuote(one, other.row());
        if (!(resembles || quotes || quoted)
                || other.assessment() == null
                || texts.size() >= MAX_TEXTS
                || !Traits.of(group.best()).equals(Traits.of(other))) {
            return false;
        }
        ComparableText first = text(one);
        ComparableText second = text(other.row());
        return (resembles && first.isNearDuplicateOf(second))
                || (quotes && second.quotes(first))
                || (quoted && first.quotes(second));
    }

    /** A script that observes sessions embeds each request in its own prompt. */
    private boolean mayQuote(EntryRow quoting, EntryRow quoted) {
        return quoting.role() == Role.USER
                && quoted.role().isConversation()
                && quoting.clock() >= quoted.clock()
                && isScripted(quoting)
                && !isScripted(quoted);
    }

    private boolean isScripted(EntryRow row) {
        return history.sessions().of(row.source()).kind() == SessionKind.SCRIPTED;
    }

    private ComparableText text(EntryRow row) throws IOException {
        ComparableText text = texts.get(row.document());
        if (text == null) {
            text = new ComparableText(history.entries().load(row).text(), highlighter);
            texts.put(row.document(), text);
        }
        return text;
    }
}
