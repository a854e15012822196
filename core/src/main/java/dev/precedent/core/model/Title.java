package dev.precedent.core.model;

import org.jspecify.annotations.Nullable;

/** A session's title. Of several, the latest of the best origin wins. */
public record Title(String text, Origin origin) {
    /** From worst to best. */
    public enum Origin {
        FIRST_PROMPT,
        GENERATED,
        CHOSEN
    }

    public boolean beats(@Nullable Title earlier) {
        if (earlier == null) {
            return true;
        }
        return origin != Origin.FIRST_PROMPT && origin.compareTo(earlier.origin) >= 0;
    }
}
