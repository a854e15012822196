package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.feature.search.ranking.Feature;
import dev.precedent.core.feature.search.ranking.Features;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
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
 * Folds the ranked candidates whose text is the same, or nearly, into one hit.
 *
 * <p>Identical texts are known by their fingerprints. Others are compared by their text, for the best hits only, and
 * fold only if they also agree in the sentences that match: a plan that was revised just there is another hit.
 */
final class DuplicateCollapser {
    /** So many of the best hits take in what is nearly the same. */
    private static final int LEADERS = 20;

    /** The most texts that one search loads to compare. */
    private static final int MOST_TEXTS = 200;

    /** Candidates fold only if they agree in all of this. A command that failed and then passed tells two things. */
    private record Circumstances(
            boolean failed,
            boolean onNamedDate,
            @Nullable BitSet words,
            @Nullable EntryRow apart) {
        static Circumstances of(EntryRow row) {
            return new Circumstances(row.failed(), false, null, null);
        }

        static Circumstances of(Candidate candidate) {
            Candidate.Assessment assessment = candidate.assessment();
            if (assessment == null) {
                return of(candidate.row());
            }
            Features features = assessment.features();
            boolean foundByItsPlace = assessment.words().isEmpty()
                    || features.get(Feature.NAMED_SESSION) > 0
                    || features.get(Feature.COMMIT_OUTPUT) > 0;
            return new Circumstances(
                    candidate.row().failed(),
                    features.get(Feature.NAMED_PERIOD) > 0,
                    assessment.words(),
                    foundByItsPlace ? candidate.row() : null);
        }
    }

    private record Key(long fingerprint, Circumstances circumstances) {}

    private final History history;
    private final Highlighter highlighter;
    private final Map<Integer, ComparableText> texts = new HashMap<>();

    DuplicateCollapser(History history, Highlighter highlighter) {
        this.history = history;
        this.highlighter = highlighter;
    }

    /** In the order of their best members. */
    List<HitGroup> fold(List<Candidate> ranked) throws IOException {
        Map<Key, List<Candidate>> identical = new LinkedHashMap<>();
        Map<Key, Key> firstAssessed = new HashMap<>();
        for (Candidate candidate : ranked) {
            Key own = new Key(candidate.row().fingerprint(), Circumstances.of(candidate));
            // Those past the quotas come last and were not assessed, so they join the best of their text.
            Key first = firstAssessed.computeIfAbsent(
                    new Key(own.fingerprint(), Circumstances.of(candidate.row())), key -> own);
            identical
                    .computeIfAbsent(candidate.assessment() == null ? first : own, key -> new ArrayList<>(1))
                    .add(candidate);
        }
        List<HitGroup> groups = new ArrayList<>();
        identical.values().forEach(same -> groups.add(new HitGroup(same.getFirst(), same.subList(1, same.size()))));
        for (int leader = 0; leader < Math.min(LEADERS, groups.size()); leader++) {
            for (int other = leader + 1; other < groups.size(); other++) {
                if (repeats(groups.get(leader), groups.get(other).best())) {
                    groups.set(
                            leader,
                            groups.get(leader).with(groups.remove(other--).members()));
                }
            }
        }
        return groups;
    }

    private boolean repeats(HitGroup group, Candidate other) throws IOException {
        EntryRow one = group.best().row();
        boolean resembles =
                Fingerprint.mayResemble(one.fingerprint(), other.row().fingerprint());
        boolean quotes = mayQuote(other.row(), one);
        boolean quoted = mayQuote(one, other.row());
        if (!(resembles || quotes || quoted)
                || other.assessment() == null
                || texts.size() >= MOST_TEXTS
                || !Circumstances.of(group.best()).equals(Circumstances.of(other))) {
            return false;
        }
        ComparableText first = text(one);
        ComparableText second = text(other.row());
        return (resembles && first.isNearlyTheSameAs(second))
                || (quotes && second.quotes(first))
                || (quoted && first.quotes(second));
    }

    /** A script that watches sessions passes each request on inside a prompt of its own. */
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
