package dev.precedent.core.index.schema;

import dev.precedent.core.model.ToolKind;
import dev.precedent.core.model.ToolUse;
import org.jspecify.annotations.Nullable;

/** Classifies tool calls for ranking. The index stores the ordinals. */
public enum ToolPurpose {
    OTHER,
    /** A shell command, other than one that only prints files. */
    RUN,
    READ,
    EDIT;

    static ToolPurpose of(@Nullable ToolUse tool) {
        if (tool == null) {
            return OTHER;
        }
        if (tool.is(ToolKind.EDIT)) {
            return EDIT;
        }
        if (tool.is(ToolKind.SHELL)) {
            return tool.viewsFiles() ? READ : RUN;
        }
        return tool.is(ToolKind.READ) ? READ : OTHER;
    }
}
