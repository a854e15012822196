package dev.precedent.core.feature.handoff;

/** The parts of a handoff. What is wanted now comes first, since the goal or a summary may be out of date. */
public enum Topic {
    /** The calls that have no result, or the question or plan that has no answer. */
    WAITING,
    /** The latest request, with the reply before it and the short answers since. */
    REQUEST,
    PLAN,
    GOAL,
    /** The last issue that the agent read in a tracker. */
    ISSUE,
    /** The user's other requests, corrections and answers, and the choices that the agent stated. */
    DECISIONS,
    /** What the agent wrote when it compacted its context. */
    SUMMARY,
    DONE,
    TO_DO,
    OPEN,
    LAST_STEPS
}
