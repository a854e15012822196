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

/** Computes features from a candidate's neighbours in one source. Sees only the rows that are being ranked. */
final class ExchangeFeatures {
    /** The weight of a message two away, relative to an adjacent one. */
    private static final double TWO_AWAY = 0.6;

    private static final int NEARBY_LINES = 12;

    /** Large enough to pair parallel tool calls with their results. */
    private static final int PARTNER_LINES = 60;

    private final WordMatches words;
    private final List<EntryRow> rows;
    private final List<Integer> nonMessages = new ArrayList<>();
    private final Map<Long, Integer> messages = new HashMap<>();
    private final Map<Long, Integer> prompts = new HashMap<>();

    /** @param members the indexes in {@code rows} of one source's entries */
    ExchangeFeatures(WordMatches words, List<EntryRow> rows, List<Integer> members) {
        this.words = words;
        this.rows = rows;
        for (int entry : members) {
            EntryRow row = rows.get(entry);
            if (!row.role().isConversation()) {
                nonMessages.add(entry);
            } else {
                messages.put(row.message(), entry);
            }
            if (row.role() == Role.USER) {
                prompts.merge(
                        row.turn(),
                        entry,
                        (one, other) ->
                                rows.get(one).sortKey() < rows.get(other).sortKey() ? one : other);
            }
        }
        nonMessages.sort(comparingLong(entry -> rows.get(entry).sortKey()));
    }

    /** Sets the features, and returns the words that the entry's neighbours contain. */
    BitSet addTo(Features features, int entry) {
        EntryRow row = rows.get(entry);
        double[] around = new double[words.count()];
        // Any other entry has the number of the message that follows it.
        long next = row.message() + (row.role().isConversation() ? 1 : 0);
        raise(around, messages.get(row.message() - 1), 1);
        features.set(Feature.ADDED_BY_PREVIOUS, added(around, entry));
        raise(around, messages.get(next), 1);
        raise(around, messages.get(row.message() - 2), TWO_AWAY);
        raise(around, messages.get(next + 1), TWO_AWAY);
        features.set(Feature.ADDED_BY_MESSAGES, added(around, entry));
        features.set(Feature.NEARBY_MESSAGES, share(around));

        double[] prompt = new double[words.count()];
        raise(prompt, prompts.get(row.turn()), 1);
        features.set(Feature.ADDED_BY_PROMPT, added(prompt, entry));

        double[] nearby = new double[words.count()];
        double[] partner = new double[words.count()];
        for (int index = firstAtLine(row.line() - PARTNER_LINES); index < nonMessages.size(); index++) {
            int other = nonMessages.get(index);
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
        features.set(Feature.NEARBY_TOOL_TEXT, share(nearby));
        features.set(Feature.ADDED_BY_PARTNER, added(partner, entry));

        BitSet found = new BitSet();
        for (int word = 0; word < words.count(); word++) {
            found.set(word, around[word] + prompt[word] + partner[word] > 0);
        }
        return found;
    }

    private int firstAtLine(long line) {
        int low = 0;
        for (int high = nonMessages.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (rows.get(nonMessages.get(middle)).line() < line) {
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
