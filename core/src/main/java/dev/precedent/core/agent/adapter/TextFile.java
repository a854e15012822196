package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.Role;

/**
 * What a side file of plain text is.
 *
 * @param copy the key of a transcript's entry that shows the same output; or 0
 */
public record TextFile(Role role, long copy) {
    public static final TextFile OUTPUT = new TextFile(Role.TOOL_RESULT, 0);
    public static final TextFile PASTE = new TextFile(Role.USER, 0);
}
