package dev.precedent.core.feature.search;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.ranking.Signal;
import dev.precedent.core.model.Labelled;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One result of a search, or one step of a trail.
 *
 * @param reply how its exchange ended, for a prompt or a step that is not itself the end
 * @param context enough of its exchange to answer from, itself included; empty for all but the best hits
 * @param copyCount how many further selected entries it stands for
 * @param lacking the words that neither it nor its context holds
 * @param signals what its score is made of, for a hit that was ranked by relevance
 * @param cursor goes on after this hit
 */
public record Hit(
        Excerpt excerpt,
        @Nullable Excerpt reply,
        List<Part> context,
        int copyCount,
        boolean holdsEveryWord,
        List<String> lacking,
        double score,
        Map<Signal, Double> signals,
        String cursor) {

    /** What an entry is to a hit. */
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

    public record Part(Relation relation, Excerpt excerpt) {}

    Hit with(List<Part> parts, List<String> stillLacking) {
        return new Hit(excerpt, reply, parts, copyCount, holdsEveryWord, stillLacking, score, signals, cursor);
    }
}
