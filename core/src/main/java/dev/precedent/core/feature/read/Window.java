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
 * A stretch of one session.
 *
 * @param errors for each failed output that is cut before its error, that error
 * @param named the record that was asked for, if one was
 * @param earlier the target that shows what precedes it
 * @param later the target that shows what follows it
 * @param hidden how many entries within it the view leaves out, by role
 * @param note what else a reader must know
 */
public record Window(
        SessionSummary session,
        List<Excerpt> entries,
        List<Excerpt> errors,
        @Nullable Ref named,
        @Nullable String earlier,
        @Nullable String later,
        Map<Role, Integer> hidden,
        @Nullable String note) {
    public Optional<Excerpt> errorOf(Excerpt entry) {
        return errors.stream().filter(entry::isOfSameEntry).findFirst();
    }
}
