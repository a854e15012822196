package dev.precedent.core.agent.adapter;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the command lines that run one agent. None has a flag that widens the agent's permissions. */
public interface Runner {
    /**
     * One run of a session.
     *
     * @param id the session's id; on a first run, the one that the agent should give it
     * @param file its transcript, if that is known
     * @param flags the user's own, for the agent
     * @param message for an interactive run, the first one. A headless run reads it from standard input
     */
    record Run(
            String id,
            @Nullable String file,
            boolean first,
            boolean headless,
            @Nullable String model,
            @Nullable String systemPrompt,
            List<String> flags,
            @Nullable String message) {}

    /** A command that forks a session and ends, without calling a model. */
    record Fork(List<String> command, String input) {}

    List<String> command(Run run);

    /** Whether a new session gets the id that it is given. */
    default boolean takesId() {
        return true;
    }

    default boolean takesSystemPrompt() {
        return false;
    }

    /** Empty if the agent cannot fork without a message. */
    default Optional<Fork> fork(String id, String file, String newId, String name) {
        return Optional.empty();
    }

    /** The id of a fork, from what its command printed, for an agent that does not {@link #takesId take one}. */
    default Optional<String> forkId(String output) {
        return Optional.empty();
    }

    /** Whether a process that the agent has started serves its other sessions too, and so must outlive this one. */
    default boolean isShared(String commandLine) {
        return false;
    }

    /** Whether a fork's transcript refers to its parent's, in place of a copy. */
    default boolean forksNeedParent() {
        return false;
    }
}
