package dev.precedent.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.webjars.WebJarVersionLocator;

/** Finds the page's own files, the styles that it shares with exports, and its libraries. */
final class PageFiles {
    /** Admits no {@code ..}, so a path cannot leave its folder. */
    private static final Pattern PATH = Pattern.compile(
            "(?:lib/([\\w-]+(?:\\.js)?)/|(html/))?((?:[\\w-]+/)*[\\w-]+(?:\\.\\w+)*\\.(html|css|js|svg))");

    private final WebJarVersionLocator libraries = new WebJarVersionLocator();

    /** Empty if there is no such file. */
    Optional<Response> find(String path) throws IOException {
        Matcher parts = PATH.matcher(path.isEmpty() ? "index.html" : path);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String resource = parts.group(1) != null
                ? libraries.fullPath(parts.group(1), parts.group(3))
                : "dev/precedent/cli/" + requireNonNullElse(parts.group(2), "ui/") + parts.group(3);
        try (InputStream in = resource == null ? null : PageFiles.class.getResourceAsStream("/" + resource)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(Response.of(
                            HttpURLConnection.HTTP_OK, parts.group(4), new String(in.readAllBytes(), UTF_8)));
        }
    }
}
