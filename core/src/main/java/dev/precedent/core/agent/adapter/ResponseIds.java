package dev.precedent.core.agent.adapter;

import java.util.regex.Pattern;

/** Tells a provider's response ids from those of a gateway, which may recur in unrelated sessions. */
public final class ResponseIds {
    /** Providers use 24 random characters or more. */
    private static final Pattern RANDOM = Pattern.compile("(?:msg|resp)_.{16,}");

    private ResponseIds() {}

    public static boolean isUnique(String id) {
        return RANDOM.matcher(id).matches();
    }
}
