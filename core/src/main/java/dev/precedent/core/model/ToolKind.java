package dev.precedent.core.model;

/** What a tool does, whatever its agent calls it. */
public enum ToolKind implements Labelled {
    SHELL,
    EDIT,
    READ,
    WEB,
    MCP,
    AGENT
}
