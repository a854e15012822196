package dev.precedent.cli.export;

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
    private String closing = "";
    private boolean opened;

    PageWriter(Consumer<String> out, Optional<String> title, Style style) {
        this.out = out;
        this.title = title;
        captions = new Captions(style);
    }

    @Override
    public void begin(int sessions, Coverage coverage) {
        closing = Pages.closing(coverage, false);
    }

    @Override
    public void add(ExportedSession transcript) {
        if (!opened) {
            out.accept(Pages.opening(title.orElse(Captions.title(transcript.session())))
                    + title.map(text -> "<nav>" + Pages.escape(text) + "</nav>\n")
                            .orElse(""));
            opened = true;
        }
        out.accept(new SessionHtml(transcript, captions).text());
    }

    @Override
    public void end() {
        out.accept(closing);
    }
}
