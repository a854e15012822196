package dev.precedent.core.feature.read;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A range of one session's entries, as {@code read} shows it.
 *
 * @param errors the errors in failed tool results that were cut before their error
 * @param requested the record that was asked for, if one was
 * @param earlier the target that shows what precedes it
 * @param later the target that shows what follows it
 * @param hidden how many entries in the range are not shown, by role
 * @param note a message for the user about this window
 */
public record Window(
        SessionSummary session,
        List<Excerpt> entries,
        List<Excerpt> errors,
        @Nullable Ref requested,
        @Nullable String earlier,
        @Nullable String later,
        Map<Role, Integer> hidden,
        @Nullable String note) {
    public Optional<Excerpt> errorOf(Excerpt entry) {
        return errors.stream().filter(entry::isOfSameEntry).findFirst();
    }
}
