package dev.precedent.core.feature.excerpt;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Some or all of an entry, with its citation.
 *
 * @param part the entry's index among the entries of its record
 * @param fragments at least one, in order
 * @param copies the refs of the entry's copies in other sources
 */
public record Excerpt(
        SessionSummary session,
        String file,
        int part,
        @Nullable Instant time,
        Role role,
        @Nullable String subtype,
        @Nullable String tool,
        @Nullable Outcome status,
        List<Fragment> fragments,
        List<Ref> copies,
        Set<Caveat> caveats) {

    public static final String FRAGMENT_SEPARATOR = " … ";

    /** What a reader should know before relying on the text. */
    public enum Caveat implements Labelled {
        /** The entry is on a branch that was undone. */
        ABANDONED,
        /** The entry is no longer in the agent's file. */
        GONE,
        /** A later record changed it. */
        SUPERSEDED,
        /** A subagent wrote it into its parent's transcript. */
        SUBAGENT
    }

    public Ref ref() {
        return fragments.getFirst().start();
    }

    public String text() {
        return fragments.stream().map(Fragment::text).collect(joining(FRAGMENT_SEPARATOR));
    }

    public @Nullable Ref rest() {
        return fragments.getLast().rest();
    }

    public boolean truncated() {
        return fragments.size() > 1 || fragments.getFirst().cutBefore() || rest() != null;
    }

    public boolean isOfSameEntry(Excerpt other) {
        return ref().record().equals(other.ref().record()) && part == other.part;
    }

    public boolean is(Caveat caveat) {
        return caveats.contains(caveat);
    }
}
