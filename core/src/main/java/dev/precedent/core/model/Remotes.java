package dev.precedent.core.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a git remote one spelling, {@code host/owner/name}, whatever its protocol, user and port. Compare it without regard to case. */
public final class Remotes {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)(?:[a-z][a-z+]*://(?:[^/]*@)?([\\w.-]+)(?::\\d*)?/|(?:[^/@]*@)?([\\w.-]{2,})[:/](?!//))/*([^\\s?#]+)");

    private Remotes() {}

    /** Returns null for a local path, or for anything else that names no repository on a host. */
    public static @Nullable String canonical(String address) {
        Matcher parts = ADDRESS.matcher(address.strip());
        if (!parts.matches()) {
            return null;
        }
        String host = requireNonNullElse(parts.group(1), parts.group(2))
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(?:www|ssh|altssh)\\.", "");
        String path = parts.group(3).replaceFirst("/*(?:\\.git)?/*$", "");
        if (host.equals("dev.azure.com")) {
            path = path.replaceFirst("^v3/", "").replace("/_git/", "/");
        }
        // People with several accounts give a host aliases in their SSH configuration, such as github.com-work.
        host = host.replaceFirst("^(github|gitlab)(?:\\.com)?[-_]\\w+$", "$1.com");
        // After a colon, strict redaction knows a home folder.
        return host.startsWith(".") || RecordedPaths.lastName(path).matches("\\.*")
                ? null
                : host + (path.matches("(?:home|Users)/.*") ? ":/" : "/") + path;
    }
}
