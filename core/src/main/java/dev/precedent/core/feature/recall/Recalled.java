package dev.precedent.core.feature.recall;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.request.Result;
import dev.precedent.core.text.RecallMarker;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/**
 * The quotes for one cue, which fit one block.
 *
 * @param knownProject false only if the project's sessions were looked for, and there are none
 */
public record Recalled(
        Moment moment,
        List<Quote> quotes,
        @JsonIgnore ZoneId zone,
        @JsonIgnore boolean knownProject) implements Result {
    /** Drops quotes from the end until the block fits. */
    static Recalled fitted(Moment moment, List<Quote> quotes, ZoneId zone) {
        Recalled all = new Recalled(moment, quotes, zone, true);
        return all.text().length() <= RecallMarker.MAX_LENGTH
                ? all
                : fitted(moment, quotes.subList(0, quotes.size() - 1), zone);
    }

    /** The block to inject; empty for silence. */
    @JsonProperty
    public String text() {
        return quotes.isEmpty()
                ? ""
                : quotes.stream()
                        .map(quote -> "- %s, %s: \"%s\" (%s)\n"
                                .formatted(
                                        quote.time() == null ? "undated" : LocalDate.ofInstant(quote.time(), zone),
                                        quote.label(),
                                        quote.text(),
                                        quote.ref().record()))
                        .collect(joining(
                                "", RecallMarker.START + "\n", "precedent read REF shows more. " + RecallMarker.END));
    }

    /** Tells this block from others. */
    public String checksum() {
        return Long.toHexString(Hashes.of(text()));
    }

    @Override
    public boolean found() {
        return !quotes.isEmpty();
    }
}
