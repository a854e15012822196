package dev.precedent.cli.export;

import static dev.precedent.cli.html.Html.escape;

import dev.precedent.cli.render.Amounts;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Writes a folder of pages with an index. Links are relative, so it works from disk and under any path. */
final class SiteWriter implements Exporter.Sink {
    private final Path folder;
    private final ExportFiles files;
    private final String title;
    private final Captions captions;
    private String pageFooter = "";
    private String indexFooter = "";

    SiteWriter(Path folder, ExportFiles files, Optional<String> title, Style style) {
        this.folder = folder;
        this.files = files;
        this.title = title.orElse("Sessions");
        captions = new Captions(style);
    }

    @Override
    public void begin(int sessions, Coverage coverage) {
        pageFooter = HtmlPages.footer(coverage, false);
        indexFooter = HtmlPages.footer(coverage, true);
        addToIndex(HtmlPages.header(title) + """
                <h1>%s</h1>
                <input id="filter" type="search" placeholder="Filter by title, project, agent or date" aria-label="Filter the sessions">
                <p id="count" role="status">%s</p>
                <ul id="sessions">
                """.formatted(escape(title), Amounts.count(sessions, "session")));
        // Tells GitHub Pages to serve the files as they are.
        files.append(folder.resolve(".nojekyll"), "");
    }

    @Override
    public void add(ExportedSession exported) {
        SessionSummary session = exported.session();
        Digest digest = exported.digest();
        String page = session.key() + ".html";
        Path file = folder.resolve(page);
        files.append(
                file,
                HtmlPages.header(Captions.title(session)) + "<nav><a href=\"index.html\">← " + escape(title)
                        + "</a></nav>\n");
        new SessionHtml(exported, captions).writeTo(html -> files.append(file, html));
        files.append(file, pageFooter);
        String details = String.join(
                " · ",
                session.agent()
                        + (session.kind() == SessionKind.INTERACTIVE
                                ? ""
                                : " " + session.kind().label()),
                session.projectName().orElse("no project"),
                captions.timestamp(session.ended()),
                Amounts.count(session.messages(), "message"),
                digest.importance().label());
        addToIndex("<li><a href=\"%s\"><b>%s</b><small>%s</small><span>%s</span></a></li>\n"
                .formatted(
                        page,
                        escape(Captions.title(session)),
                        escape(details),
                        digest.outcome() == null
                                ? ""
                                : escape(Unicode.abbreviate(digest.outcome().text(), 170))));
    }

    @Override
    public void end() throws IOException {
        addToIndex("</ul>\n" + indexFooter);
        files.removeOtherPages(folder);
    }

    private void addToIndex(String html) {
        files.append(folder.resolve("index.html"), html);
    }
}
