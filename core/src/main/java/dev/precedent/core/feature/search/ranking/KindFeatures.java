package dev.precedent.core.feature.search.ranking;

import dev.precedent.core.index.Parallel;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.ToolPurpose;
import dev.precedent.core.model.Role;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;

/** Computes the features that depend on an entry's role, length and cue words. */
final class KindFeatures {
    private static final List<String> REASONS =
            List.of("decided", "chose", "opted", "settled", "agreed", "because", "instead", "cause", "conclusion");
    private static final List<String> FIXES = List.of("fix", "fixed", "root", "bug");
    private static final List<String> ERRORS = List.of("error", "exception", "fatal", "traceback", "failed", "panic");

    /** As in "Let me", "Now I'll" and "I'm". */
    private static final List<String> ANNOUNCEMENTS = List.of("let", "ll", "now", "m", "next");

    private static final int MAX_ANNOUNCEMENT = 70;

    /** Natural logarithms of lengths in words: about 20, 55 and 150. */
    private static final double SHORT_MESSAGE = 3;

    private static final double SHORT_TOOL_TEXT = 4;
    private static final double FULL_MESSAGE = 5;

    private final Intent intent;
    private final int[] lengths;
    private final float[] reasons;
    private final float[] fixes;
    private final float[] announcements;
    private final float[] errors;

    KindFeatures(Postings postings, Intent intent) throws IOException {
        this.intent = intent;
        lengths = postings.lengths();
        List<float[]> cues = Parallel.map(
                List.of(
                        anyOf(Schema.CONVERSATION, REASONS),
                        anyOf(Schema.CONVERSATION, FIXES),
                        anyOf(Schema.CONVERSATION, ANNOUNCEMENTS),
                        anyOf(Schema.TOOL_TEXT, ERRORS)),
                postings::scores);
        reasons = cues.get(0);
        fixes = cues.get(1);
        announcements = cues.get(2);
        errors = cues.get(3);
    }

    private static Query anyOf(String field, List<String> words) {
        return new ConstantScoreQuery(Queries.any(
                words.stream().map(word -> Queries.term(field, word)).toList()));
    }

    /** Call after {@link ExchangeFeatures#addTo}. */
    void addTo(Features features, int entry, EntryRow row) {
        double length = Math.log(1.0 + lengths[entry]);
        if (row.role().isConversation() || row.role() == Role.THINKING) {
            features.set(Feature.REASONS, (reasons[entry] > 0 ? 1 : 0) + (fixes[entry] > 0 ? 1 : 0));
            features.set(
                    Feature.ANNOUNCEMENT,
                    row.role() == Role.ASSISTANT && lengths[entry] < MAX_ANNOUNCEMENT && announcements[entry] > 0);
            features.set(Feature.THINKING, row.role() == Role.THINKING);
            features.set(Feature.SUMMARY, row.role() == Role.SUMMARY);
            features.set(Feature.FULL_MESSAGE, Math.clamp(length, SHORT_MESSAGE, FULL_MESSAGE) - SHORT_MESSAGE);
            features.set(Feature.LONG_MESSAGE, Math.max(0, length - FULL_MESSAGE));
            features.set(Feature.ASKED_REQUEST, intent == Intent.REQUEST && row.role() == Role.USER);
            return;
        }
        boolean result = row.role() == Role.TOOL_RESULT;
        boolean output = result && row.purpose() == ToolPurpose.RUN;
        boolean errorWords = result && !row.failed() && row.purpose() != ToolPurpose.READ && errors[entry] > 0;
        double excess = Math.max(0, length - SHORT_TOOL_TEXT);
        features.set(Feature.TOOL_TEXT, true);
        features.set(Feature.COMMAND, row.isCommand());
        features.set(Feature.COMMAND_OUTPUT, output);
        features.set(Feature.FAILURE, row.isFailure());
        features.set(Feature.ERROR_WORDS, errorWords);
        features.set(
                Feature.ADDED_TO_ERROR, row.isFailure() || errorWords ? features.get(Feature.ADDED_BY_PARTNER) : 0);
        features.set(Feature.LONG_TOOL_TEXT, excess);
        features.set(Feature.LONG_FAILURE, row.isFailure() ? excess : 0);
        features.set(Feature.ASKED_COMMAND, intent == Intent.COMMAND && row.isCommand());
        features.set(Feature.ASKED_METHOD, intent == Intent.METHOD && row.isCommand());
        features.set(Feature.ASKED_OUTPUT, intent == Intent.ERROR && output);
        features.set(Feature.ASKED_ERROR, intent == Intent.ERROR && errorWords);
        features.set(Feature.ASKED_REASON, intent == Intent.REASON);
    }
}
