package dev.precedent.core.model;

/** Who drove a session. */
public enum SessionKind implements Labelled {
    INTERACTIVE,
    SCRIPTED,
    SUBAGENT
}
