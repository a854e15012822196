package dev.precedent.core.feature.search.ranking;

/**
 * The ranking features and their weights. Values are between 0 and 1 unless stated otherwise, and a share of the
 * query's words is weighted by their rarity. docs/ranking.md explains how the weights were fitted.
 */
public enum Feature {
    /** The entry's BM25 score, as a share of the best possible. */
    BM25(Signal.WORDS, 4.9),
    /** The same, normalised per word, so that one rare word cannot outweigh all the others. */
    WORD_STRENGTH(Signal.WORDS, 3.6),
    /** All words occur within 100 positions. */
    ALL_WORDS(Signal.WORDS, 1.7),
    /** The share of the words in the best passages of 8, 30 and 100 words. */
    PASSAGE(Signal.PROXIMITY, 4),
    /** Words that are adjacent in the query are close together in the entry. */
    PAIRS(Signal.PROXIMITY, 1.6),
    /** The share of the words in the entry's first 40 positions. */
    OPENING(Signal.PROXIMITY, 1.2),
    /** The words in the two messages on either side. */
    NEARBY_MESSAGES(Signal.EXCHANGE, 1.4),
    /** The words that only those messages supply. An answer often omits the words of its question. */
    ADDED_BY_MESSAGES(Signal.EXCHANGE, 2.2),
    /** The same for the previous message. */
    ADDED_BY_PREVIOUS(Signal.EXCHANGE, 2.6),
    /** The same for the exchange's prompt. */
    ADDED_BY_PROMPT(Signal.EXCHANGE, 3.1),
    /** The same for a call's result, or a result's call. */
    ADDED_BY_PARTNER(Signal.EXCHANGE, 2),
    /** Counted again for an error, which people remember by the command that caused it. */
    ADDED_TO_ERROR(Signal.EXCHANGE, 2.6),
    /** The words in the tool calls and results of the surrounding lines. */
    NEARBY_TOOL_TEXT(Signal.EXCHANGE, 3.2),
    BEST_MESSAGE(Signal.SESSION, 2.3),
    /** The maximum of {@link #BM25}, {@link #PAIRS} and {@link #PASSAGE} over the session's messages. */
    BEST_BM25(Signal.SESSION, 4.2),
    BEST_PAIRS(Signal.SESSION, 2.5),
    BEST_PASSAGE(Signal.SESSION, 2.2),
    /** The session contains words that few other sessions do. */
    DISTINCTIVE_WORDS(Signal.SESSION, 5.6),
    /** The words occur in many of the session's entries. */
    RECURRING_WORDS(Signal.SESSION, 2.7),
    /** The logarithm of the session's entry count. A long session contains most words by chance. */
    SESSION_SIZE(Signal.SESSION, -0.7),
    SUBAGENT(Signal.SESSION, -2.8),
    SCRIPTED(Signal.SESSION, -1.5),
    /** The session only takes notes on another session's prompt, which is also a candidate. */
    OBSERVER(Signal.SESSION, -20),
    TITLE_WORDS(Signal.TITLE, 3.1),
    /** The first prompt of a session whose title equals or resembles the query. */
    NAMED_SESSION(Signal.TITLE, 34),
    /** 1 for words that give a reason, plus 1 for words that report a fix. */
    REASONS(Signal.DECISION, 1.2),
    /** The output of a commit whose hash is in the query. */
    COMMIT_OUTPUT(Signal.DECISION, 45),
    /** Written in the period that the query names, or in the following week. */
    NAMED_PERIOD(Signal.DATE, 12.8),
    /** Written within two days of the day that the query names. */
    NAMED_DAY(Signal.DATE, 7.6),
    /** A short reply that only says what will be done next. */
    ANNOUNCEMENT(Signal.KIND, -1.2),
    THINKING(Signal.KIND, -4.1),
    /** A summary mentions many topics and is not the original source. */
    SUMMARY(Signal.KIND, -1.5),
    /** Any call or result. The next four are added to this. */
    TOOL_TEXT(Signal.KIND, -2.3),
    /** A shell command that does more than print files. */
    COMMAND(Signal.KIND, 3.5),
    COMMAND_OUTPUT(Signal.KIND, 1.4),
    FAILURE(Signal.KIND, 3.2),
    /** Error words in the output of a successful call, such as one piped through {@code tail}. */
    ERROR_WORDS(Signal.KIND, 1.2),
    /** The logarithm of a message's length, between 20 and 150 words. */
    FULL_MESSAGE(Signal.LENGTH, 1.2),
    /** The same past 150 words. */
    LONG_MESSAGE(Signal.LENGTH, -1.1),
    /** The logarithm of a call's or result's length past 55 words. */
    LONG_TOOL_TEXT(Signal.LENGTH, -1.9),
    /** The same for a failure, whose error is often at the end of a long log. */
    LONG_FAILURE(Signal.LENGTH, 1.7),
    ASKED_COMMAND(Signal.INTENT, 3.5),
    /** A command, when the query asks how something was done. */
    ASKED_METHOD(Signal.INTENT, 1.6),
    /** A command's output, when an error is asked for. */
    ASKED_OUTPUT(Signal.INTENT, 2.4),
    /** Output with words of error, when an error is asked for. */
    ASKED_ERROR(Signal.INTENT, 2.6),
    /** Tool text, when a reason is asked for. */
    ASKED_REASON(Signal.INTENT, -2),
    /** A prompt, when the query asks what the user said. */
    ASKED_REQUEST(Signal.INTENT, 4.4),
    /** The number of better hits in the same session, up to five. */
    BETTER_HITS(Signal.DIVERSITY, -0.1);

    private final Signal signal;
    private final double weight;

    Feature(Signal signal, double weight) {
        this.signal = signal;
        this.weight = weight;
    }

    Signal signal() {
        return signal;
    }

    double weight() {
        return weight;
    }
}
