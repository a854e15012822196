package dev.precedent.core.index;

import static java.util.Comparator.comparing;

import dev.precedent.core.model.Checkout;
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
 * A session is one conversation, assembled from all of its sources. Its text is not redacted.
 *
 * @param id the agent's own id; a Claude Code subagent shares its parent's
 * @param subagent the id of such a subagent; or empty
 * @param named whether a person or the agent set the title, which otherwise is the first prompt
 * @param sources transcripts, imports, prompt logs, then side files; each by name and generation
 * @param transcripts the sources that hold the current version of the conversation
 * @param counts of the sources that have not been replaced
 * @param origin null for a session of this store
 */
public record Session(
        SourceKey key,
        String agent,
        String id,
        String subagent,
        SessionKind kind,
        @Nullable String project,
        @Nullable Checkout checkout,
        @Nullable String title,
        boolean named,
        @Nullable String parentId,
        @Nullable String wraps,
        @Nullable Instant started,
        @Nullable Instant ended,
        List<String> models,
        Counts counts,
        List<Checkpoint> sources,
        List<Checkpoint> transcripts,
        @Nullable TeamOrigin origin) {

    public static final Comparator<Session> NEWEST_FIRST = comparing(Session::position);

    /** The title to match input against, so that a query cannot confirm a guessed secret. */
    String titleWithoutSecrets() {
        return title == null ? "" : Redactor.DEFAULT.withoutSecrets(title);
    }

    /** The main checkout, if the session ran in a linked worktree that was on disk. */
    public @Nullable String repository() {
        return checkout != null && checkout.linked() ? checkout.main() : null;
    }

    public boolean isOwn() {
        return origin == null;
    }

    /** False if it records no time. */
    boolean endedSince(Instant time) {
        return ended != null && !ended.isBefore(time);
    }

    /** False if it records no time. */
    boolean startedBefore(Instant time) {
        return started != null && started.isBefore(time);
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

    /** The prompt logs that hold prompts which its transcripts lack. Empty if a log is its only transcript. */
    public List<Checkpoint> promptLogs() {
        return sources.stream()
                .filter(source -> source.source().name().isPromptLog()
                        && source.facts().counts().entries() > 0
                        && !transcripts.contains(source))
                .toList();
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
