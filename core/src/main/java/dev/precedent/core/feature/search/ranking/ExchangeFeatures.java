package dev.precedent.core.feature.search.ranking;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The features of the entries around a candidate, in one source. Only other candidates and further matches are known. */
final class ExchangeFeatures {
    /** A message two away counts for this much of the next one. */
    private static final double FARTHER = 0.6;

    private static final int NEARBY_LINES = 12;

    /** Far enough for the results of calls that were made together. */
    private static final int PARTNER_LINES = 60;

    private final WordMatches words;
    private final List<EntryRow> rows;
    private final List<Integer> work = new ArrayList<>();
    private final Map<Long, Integer> messages = new HashMap<>();
    private final Map<Long, Integer> prompts = new HashMap<>();

    /** @param members the indexes in {@code rows} of one source's entries */
    ExchangeFeatures(WordMatches words, List<EntryRow> rows, List<Integer> members) {
        this.words = words;
        this.rows = rows;
        for (int entry : members) {
            EntryRow row = rows.get(entry);
            if (!row.role().isConversation()) {
                work.add(entry);
            } else {
                messages.put(row.message(), entry);
            }
            if (row.role() == Role.USER) {
                prompts.merge(
                        row.turn(),
                        entry,
                        (one, other) -> rows.get(one).place() < rows.get(other).place() ? one : other);
            }
        }
        work.sort(comparingLong(entry -> rows.get(entry).place()));
    }

    /** Sets the features, and returns the words that the entry's neighbours hold. */
    BitSet addTo(Features features, int entry) {
        EntryRow row = rows.get(entry);
        double[] around = new double[words.count()];
        // An entry that is no message stands just before the message whose number it has.
        long next = row.message() + (row.role().isConversation() ? 1 : 0);
        raise(around, messages.get(row.message() - 1), 1);
        features.set(Feature.ADDED_BY_PREVIOUS, added(around, entry));
        raise(around, messages.get(next), 1);
        raise(around, messages.get(row.message() - 2), FARTHER);
        raise(around, messages.get(next + 1), FARTHER);
        features.set(Feature.ADDED_BY_MESSAGES, added(around, entry));
        features.set(Feature.NEARBY_MESSAGES, share(around));

        double[] prompt = new double[words.count()];
        raise(prompt, prompts.get(row.turn()), 1);
        features.set(Feature.ADDED_BY_PROMPT, added(prompt, entry));

        double[] nearby = new double[words.count()];
        double[] partner = new double[words.count()];
        for (int index = firstWorkAt(row.line() - PARTNER_LINES); index < work.size(); index++) {
            int other = work.get(index);
            long distance = rows.get(other).line() - row.line();
            if (distance > PARTNER_LINES) {
                break;
            }
            if (other != entry && Math.abs(distance) <= NEARBY_LINES) {
                raise(nearby, other, 1);
            }
            if (row.isPartnerOf(rows.get(other))) {
                raise(partner, other, 1);
            }
        }
        features.set(Feature.NEARBY_WORK, share(nearby));
        features.set(Feature.ADDED_BY_PARTNER, added(partner, entry));

        BitSet held = new BitSet();
        for (int word = 0; word < words.count(); word++) {
            held.set(word, around[word] + prompt[word] + partner[word] > 0);
        }
        return held;
    }

    private int firstWorkAt(long line) {
        int low = 0;
        for (int high = work.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (rows.get(work.get(middle)).line() < line) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void raise(double[] strengths, @Nullable Integer other, double factor) {
        for (int word = 0; other != null && word < strengths.length; word++) {
            strengths[word] = Math.max(strengths[word], factor * words.strength(other, word));
        }
    }

    private double added(double[] strengths, int entry) {
        double sum = 0;
        for (int word = 0; word < strengths.length; word++) {
            sum += words.weight(word) * Math.max(0, strengths[word] - words.strength(entry, word));
        }
        return sum;
    }

    private double share(double[] strengths) {
        double sum = 0;
        for (int word = 0; word < strengths.length; word++) {
            sum += words.weight(word) * strengths[word];
        }
        return sum;
    }
}
