package dev.precedent.core.feature.search;

import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.PrecedentException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and decodes the position after a page of hits. No state is saved: the search runs again and continues after
 * the same entry, even if new entries have changed its rank.
 */
final class SearchCursor {
    private static final int RADIX = 36;
    private static final int CHECKSUM_DIGITS = 2;
    private static final int ENTRY_DIGITS = 4;

    private final SearchRequest request;
    private final String checksum;

    SearchCursor(SearchRequest request) {
        this.request = request;
        checksum = digits(
                Hashes.of(request.effectiveOrder().name(), request.words().strip()), CHECKSUM_DIGITS);
    }

    String after(HitGroup group, int count) {
        return checksum + digits(group.best().row().copy(), ENTRY_DIGITS) + Integer.toString(count, RADIX);
    }

    /** How many hits the request's page and those before it hold. */
    long wanted() {
        return request.limit() == 0 ? Integer.MAX_VALUE : (long) shownCount(request.cursor()) + request.limit();
    }

    private int shownCount(@Nullable String cursor) {
        if (cursor == null) {
            return 0;
        }
        if (!cursor.matches(checksum + "[0-9a-z]{5,9}")) {
            throw PrecedentException.usage(
                    "The cursor '%s' is not from this search. Pass it with the same words, order and filters, or leave it out."
                            .formatted(cursor));
        }
        return Integer.parseInt(cursor.substring(CHECKSUM_DIGITS + ENTRY_DIGITS), RADIX);
    }

    /** The index of the first hit after the cursor. */
    int start(@Nullable String cursor, List<HitGroup> groups) {
        int count = shownCount(cursor);
        for (int distance = 0; cursor != null && distance < CandidateSet.EXACT_TOTAL_LIMIT / 4; distance++) {
            for (int index : new int[] {count - 1 + distance, count - 1 - distance}) {
                if (index >= 0
                        && index < groups.size()
                        && cursor.startsWith(
                                digits(groups.get(index).best().row().copy(), ENTRY_DIGITS), CHECKSUM_DIGITS)) {
                    return index + 1;
                }
            }
        }
        return Math.min(count, groups.size());
    }

    private static String digits(long hash, int count) {
        String all = Long.toString(hash >>> 2 | 1L << 60, RADIX);
        return all.substring(all.length() - count);
    }
}
