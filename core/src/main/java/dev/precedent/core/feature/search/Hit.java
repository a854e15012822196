package dev.precedent.core.feature.search;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.ExcerptJson;
import dev.precedent.core.feature.search.ranking.Signal;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.Role;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One result of a search, or one step of a trail.
 *
 * @param finalReply the last reply of its exchange, for a prompt or a step that is not itself that reply
 * @param context enough of its exchange to answer from, itself included; empty for all but the best hits
 * @param copyCount how many other selected entries were collapsed into it
 * @param lacking the words that neither it nor its context holds
 * @param signals the parts of its score, if they were asked for
 * @param cursor continues after this hit
 */
@JsonPropertyOrder({"fields", "reply"})
public record Hit(
        @JsonIgnore Excerpt excerpt,
        @JsonIgnore @Nullable Excerpt finalReply,
        List<Part> context,
        int copyCount,
        @JsonIgnore boolean holdsEveryWord,
        @JsonIgnore List<String> lacking,
        @JsonIgnore double score,
        @JsonIgnore @Nullable Map<Signal, Double> signals,
        @JsonIgnore String cursor) {

    /** How an entry of the context relates to the hit. */
    public enum Relation implements Labelled {
        PROMPT,
        CALL,
        HIT,
        RESULT,
        REPLY,

        /** The short prompt that followed a reply, which often accepts or refuses it. */
        RESPONSE,

        /** A later message that may change what the hit says. */
        LATER
    }

    public record Part(Relation relation, @JsonIgnore Excerpt excerpt) {
        @JsonUnwrapped
        Brief fields() {
            return Brief.of(excerpt);
        }
    }

    /** The JSON of an entry beside the hit. */
    record Brief(String ref, @Nullable Instant time, Role role, String text, boolean truncated) {
        static Brief of(Excerpt excerpt) {
            return new Brief(
                    excerpt.ref().record(), excerpt.time(), excerpt.role(), excerpt.text(), excerpt.truncated());
        }
    }

    Hit with(List<Part> parts, List<String> stillLacking) {
        return new Hit(excerpt, finalReply, parts, copyCount, holdsEveryWord, stillLacking, score, signals, cursor);
    }

    /** The signals that are not 0, to two places; null unless they were asked for. */
    @JsonProperty
    @JsonInclude(NON_NULL)
    public @Nullable Map<Signal, Double> explain() {
        if (signals == null) {
            return null;
        }
        Map<Signal, Double> rounded = new EnumMap<>(signals.isEmpty() ? Map.of(Signal.WORDS, score) : signals);
        rounded.replaceAll((signal, value) -> Math.round(value * 100) / 100.0);
        rounded.values().removeIf(value -> value == 0);
        return rounded;
    }

    @JsonUnwrapped
    ExcerptJson fields() {
        return ExcerptJson.of(excerpt, excerpt.role(), Math.round(score * 1000) / 1000.0);
    }

    @JsonProperty
    @JsonIgnoreProperties("role")
    @Nullable
    Brief reply() {
        return finalReply == null ? null : Brief.of(finalReply);
    }
}
