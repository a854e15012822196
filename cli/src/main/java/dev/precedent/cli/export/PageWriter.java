package dev.precedent.cli.export;

import dev.precedent.cli.html.Html;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.export.ExportedSession;
import dev.precedent.core.feature.export.Exporter;
import dev.precedent.core.model.Coverage;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes sessions as one HTML page. */
final class PageWriter implements Exporter.Sink {
    private final Consumer<String> out;
    private final Optional<String> title;
    private final Captions captions;
    private String footer = "";
    private boolean opened;

    PageWriter(Consumer<String> out, Optional<String> title, Style style) {
        this.out = out;
        this.title = title;
        captions = new Captions(style);
    }

    @Override
    public void begin(int sessions, Coverage coverage) {
        footer = HtmlPages.footer(coverage, false);
    }

    @Override
    public void add(ExportedSession exported) {
        if (!opened) {
            out.accept(HtmlPages.header(title.orElse(Captions.title(exported.session())))
                    + title.map(text -> "<nav>" + Html.escape(text) + "</nav>\n")
                            .orElse(""));
            opened = true;
        }
        new SessionHtml(exported, captions).writeTo(out);
    }

    @Override
    public void end() {
        out.accept(footer);
    }
}
