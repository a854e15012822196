package dev.precedent.core.read;

import dev.precedent.core.evidence.Excerpt;
import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one session.
 *
 * @param named the record that was asked for, if one was
 * @param earlier the target that shows what precedes it
 * @param later the target that shows what follows it
 * @param hidden how many entries within it the view leaves out, by role
 * @param note what else a reader must know
 */
public record Window(
        SessionSummary session,
        List<Excerpt> entries,
        @Nullable Ref named,
        @Nullable String earlier,
        @Nullable String later,
        Map<Role, Integer> hidden,
        @Nullable String note) {}
