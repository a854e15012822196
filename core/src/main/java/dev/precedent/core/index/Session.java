package dev.precedent.core.index;

import static java.util.Comparator.comparing;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.redact.Redactor;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One conversation: what all its sources say together. Its text has not passed the gate.
 *
 * @param id the agent's own id; a Claude Code subagent carries its parent's
 * @param subagent tells such a subagent from the others; empty otherwise
 * @param named whether a person or the agent gave it its title, which otherwise is its first prompt
 * @param sources in the order in which they began, side files last
 * @param transcripts those of them that tell the conversation as it is now
 * @param counts of the sources that have not been replaced
 */
public record Session(
        SourceKey key,
        String agent,
        String id,
        String subagent,
        SessionKind kind,
        @Nullable String project,
        @Nullable String repository,
        @Nullable String title,
        boolean named,
        @Nullable String parentId,
        @Nullable String wraps,
        @Nullable Instant started,
        @Nullable Instant ended,
        List<String> models,
        Counts counts,
        List<Checkpoint> sources,
        List<Checkpoint> transcripts) {

    public static final Comparator<Session> NEWEST_FIRST = comparing(Session::position);

    /** What a typed name or word is matched against, so that none can confirm a secret in the title. */
    public String titleWithoutSecrets() {
        return title == null ? "" : Redactor.USUAL.withoutSecrets(title);
    }

    public SessionPosition position() {
        return SessionPosition.of(ended, key);
    }

    /** The transcript that the agent would write to now. */
    public Source latest() {
        for (Checkpoint transcript : transcripts.reversed()) {
            if (transcript.source().onDisk()) {
                return transcript.source();
            }
        }
        return (transcripts.isEmpty() ? sources.getFirst() : transcripts.getLast()).source();
    }

    /** Whether it has no entry, as when an agent made a file and never wrote to it. */
    public boolean isEmpty() {
        return counts.entries() == 0 && started == null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Session session && session.key.bits() == key.bits();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(key.bits());
    }
}
