package dev.precedent.cli.ui;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.cli.html.StepHtml;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.browse.StepPage;
import dev.precedent.core.model.Ref;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of a page of steps, each as HTML. It has no page if the session is unchanged. */
record RenderedPage(
        @JsonUnwrapped @JsonIgnoreProperties("steps") @Nullable
        StepPage page,

        List<Item> items) {
    record Item(int index, Ref ref, String html, boolean cut) {}

    static RenderedPage of(Optional<StepPage> page, Style style) {
        StepHtml html = new StepHtml(style, ref -> "#/session/" + ref);
        return new RenderedPage(
                page.orElse(null),
                page.stream()
                        .flatMap(found -> found.steps().stream())
                        .map(item ->
                                new Item(item.index(), item.shown().step().ref(), html.of(item.shown()), item.cut()))
                        .toList());
    }
}
