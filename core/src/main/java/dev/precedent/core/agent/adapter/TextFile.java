package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Role;

/**
 * Describes how a plain-text side file is indexed.
 *
 * @param copyKey the copy key of the transcript entry that has the same output; or 0
 */
public record TextFile(Role role, long copyKey) {
    static final TextFile OUTPUT = new TextFile(Role.TOOL_RESULT, 0);
    public static final TextFile PASTE = new TextFile(Role.USER, 0);
}
