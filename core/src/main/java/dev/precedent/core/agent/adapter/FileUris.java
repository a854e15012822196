package dev.precedent.core.agent.adapter;

import java.net.URI;

/** Converts the URIs by which editors name files. */
public final class FileUris {
    private FileUris() {}

    /** The path in a local or remote URI. Text that is no URI is returned as it is. */
    public static String path(String uri) {
        if (!uri.contains("://")) {
            return uri;
        }
        String path = uri.replaceFirst("^[^/]*//[^/]*", "");
        try {
            path = URI.create("file://host" + path.replace(" ", "%20")).getPath();
        } catch (IllegalArgumentException notEscaped) {
            path = path.replace("%20", " ");
        }
        String server = uri.matches("file://(?!localhost/)[^/]+/.*") ? "//" + uri.split("/", -1)[2] : "";
        return server + path.replaceFirst("^/(?=[A-Za-z]:)", "");
    }
}
