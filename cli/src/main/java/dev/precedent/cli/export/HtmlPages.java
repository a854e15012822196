package dev.precedent.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.cli.html.Html;
import dev.precedent.cli.render.CoverageView;
import dev.precedent.core.feature.sql.SqlResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/** The header and footer of every page. Their security policy allows no requests, and no script but the index's. */
public final class HtmlPages {
    private static final String STYLE = resource("/dev/precedent/cli/html/theme.css")
            + resource("/dev/precedent/cli/html/steps.css")
            + resource("page.css");
    private static final String FILTER = resource("filter.js");

    private HtmlPages() {}

    static String header(String title) {
        return """
                <!doctype html>
                <!-- %s -->
                <html lang="en">
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <link rel="icon" href="data:,">
                <title>%s</title>
                <style>%s</style>
                <main>
                """.formatted(ExportFiles.MARKER, hash(STYLE), hash(FILTER), Html.escape(title), STYLE);
    }

    static String footer(Coverage coverage, boolean withFilter) {
        return "<footer>%s · %s</footer>\n</main>\n%s</html>\n"
                .formatted(
                        ExportFiles.MARKER,
                        Html.escape(CoverageView.text(coverage)),
                        withFilter ? "<script>" + FILTER + "</script>\n" : "");
    }

    public static String table(SqlResult result, Coverage coverage) {
        StringBuilder html = new StringBuilder(header("Query result")).append("<div class=\"wide\"><table>\n<tr>");
        result.columns()
                .forEach(column ->
                        html.append("<th>").append(Html.escape(column)).append("</th>"));
        for (List<Json> row : result.rows()) {
            html.append("</tr>\n<tr>");
            row.forEach(cell -> html.append(cell.isNumber() ? "<td class=\"number\">" : "<td>")
                    .append(Html.escape(cell.text()))
                    .append("</td>"));
        }
        return html + "</tr>\n</table></div>\n" + footer(coverage, false);
    }

    private static String hash(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** Drops carriage returns from a checkout, since browsers normalise newlines before hashing. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(HtmlPages.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
