package dev.precedent.core.model;

/** Classifies tools across agents. */
public enum ToolKind implements Labelled {
    SHELL,
    EDIT,
    READ,
    WEB,
    MCP,
    AGENT
}
