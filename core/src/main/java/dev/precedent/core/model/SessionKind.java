package dev.precedent.core.model;

/** Who sent a session's prompts: a person, a script or another agent. */
public enum SessionKind implements Labelled {
    INTERACTIVE,
    SCRIPTED,
    SUBAGENT
}
