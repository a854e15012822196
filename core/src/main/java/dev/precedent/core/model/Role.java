package dev.precedent.core.model;

/** Who or what produced an entry. */
public enum Role implements Labelled {
    USER,
    ASSISTANT,
    THINKING,
    TOOL_CALL,
    TOOL_RESULT,
    SUMMARY,
    UNPARSED,
    SYSTEM;

    /** Whether the text was written for a person to read. */
    public boolean isConversation() {
        return this == USER || this == ASSISTANT || this == SUMMARY;
    }
}
