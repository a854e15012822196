package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/** A session's title. The best origin wins; within an origin the latest does, except for first prompts. */
public record Title(String text, Origin origin) {
    /** From worst to best. */
    public enum Origin {
        FIRST_PROMPT,
        GENERATED,
        CHOSEN
    }

    public boolean overrides(@Nullable Title earlier) {
        if (earlier == null) {
            return true;
        }
        return origin != Origin.FIRST_PROMPT && origin.compareTo(earlier.origin) >= 0;
    }
}
