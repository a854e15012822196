package dev.precedent.core.feature.handoff;

import dev.precedent.core.model.Labelled;

/** How a session's transcript ends. */
public enum Stop implements Labelled {
    /** With a call that has no result, or that the user interrupted. */
    MID_CALL,
    /** With a call that was not allowed to run. */
    REFUSED,
    /** After a call's result or some thinking, with no reply. */
    MID_TURN,
    /** With a prompt that the agent has not acted on. */
    UNANSWERED,
    /** With a question for the user, or a plan to approve. */
    QUESTION,
    /** With any other reply. */
    REPLIED,
    /** Before any prompt, reply or call. */
    EMPTY
}
