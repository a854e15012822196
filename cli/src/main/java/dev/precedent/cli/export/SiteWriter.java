package dev.precedent.cli.export;

import static dev.precedent.cli.export.Pages.escape;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.render.Amounts;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Writes sessions as a folder of pages with an index. Its links are relative, so it works from disk and under any path.
 */
final class SiteWriter implements Exporter.Sink {
    private final Path folder;
    private final Destination destination;
    private final String title;
    private final Captions captions;
    private String pageClosing = "";
    private String indexClosing = "";

    SiteWriter(Path folder, Destination destination, Optional<String> title, Style style) {
        this.folder = folder;
        this.destination = destination;
        this.title = title.orElse("Sessions");
        captions = new Captions(style);
    }

    @Override
    public void begin(int sessions, Coverage coverage) {
        pageClosing = Pages.closing(coverage, false);
        indexClosing = Pages.closing(coverage, true);
        addToIndex(Pages.opening(title) + """
                <h1>%s</h1>
                <input id="filter" type="search" placeholder="Filter by title, project, agent or date" aria-label="Filter the sessions">
                <p id="count" role="status">%s</p>
                <ul id="sessions">
                """.formatted(escape(title), Amounts.count(sessions, "session")));
        // Tells GitHub Pages to serve the files as they are.
        destination.append(folder.resolve(".nojekyll"), "");
    }

    @Override
    public void add(ExportedSession transcript) {
        SessionSummary session = transcript.session();
        Digest digest = transcript.digest();
        String page = session.key() + ".html";
        destination.append(
                folder.resolve(page),
                Pages.opening(Captions.title(session)) + "<nav><a href=\"index.html\">← " + escape(title)
                        + "</a></nav>\n" + new SessionHtml(transcript, captions).text() + pageClosing);
        String facts = String.join(
                " · ",
                session.agent()
                        + (session.kind() == SessionKind.INTERACTIVE
                                ? ""
                                : " " + session.kind().label()),
                RecordedPaths.lastName(requireNonNullElse(session.project(), "no project")),
                captions.when(session.ended()),
                Amounts.count(session.messages(), "message"),
                digest.importance().label());
        addToIndex("<li><a href=\"%s\"><b>%s</b><small>%s</small><span>%s</span></a></li>\n"
                .formatted(
                        page,
                        escape(Captions.title(session)),
                        escape(facts),
                        digest.outcome() == null
                                ? ""
                                : escape(Unicode.abbreviate(digest.outcome().text(), 170))));
    }

    @Override
    public void end() throws IOException {
        addToIndex("</ul>\n" + indexClosing);
        destination.removeOtherPages(folder);
    }

    private void addToIndex(String html) {
        destination.append(folder.resolve("index.html"), html);
    }
}
