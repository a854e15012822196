package dev.precedent.core.feature.read;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptJson;
import dev.precedent.core.model.Ref;
import org.jspecify.annotations.Nullable;

/**
 * An entry in the JSON of {@code read} and {@code wait}.
 *
 * @param next where its text continues, if it was cut
 * @param error the error in a failed tool result, if the text was cut before it
 */
record EntryJson(
        @JsonUnwrapped ExcerptJson excerpt,
        boolean truncated,
        @Nullable Ref next,
        @JsonInclude(NON_NULL) @Nullable ErrorJson error) {
    record ErrorJson(Ref ref, String text) {}

    static EntryJson of(Excerpt entry, @Nullable Excerpt error) {
        return new EntryJson(
                ExcerptJson.of(entry, entry.role(), null),
                entry.truncated(),
                entry.rest(),
                error == null ? null : new ErrorJson(error.ref(), error.text()));
    }
}
