package dev.precedent.core.feature.search.ranking;

/**
 * What is measured of a candidate, and its weight in the score. A feature lies between 0 and 1 unless it says otherwise.
 * A share of the words counts a rare word for more. The ranking page says how the weights were chosen.
 */
public enum Feature {
    /** The entry's BM25 score, as a share of the best possible. */
    BM25(Signal.WORDS, 4.9),
    /** The same for each word on its own, so that one rare word cannot outweigh all the others. */
    WORD_STRENGTH(Signal.WORDS, 3.6),
    /** Every word stands in one passage. */
    ALL_WORDS(Signal.WORDS, 1.7),
    /** The share of the words in the best passages of 8, 30 and 100 words. */
    PASSAGE(Signal.PROXIMITY, 4),
    /** Neighbours in the query are neighbours in the entry. */
    PAIRS(Signal.PROXIMITY, 1.6),
    /** The share of the words at its start, which says what an entry is about. */
    OPENING(Signal.PROXIMITY, 1.2),
    /** The words in the two messages on either side. */
    NEARBY_MESSAGES(Signal.EXCHANGE, 1.4),
    /** What those messages add to its own words: an answer often leaves out what its question said. */
    ADDED_BY_MESSAGES(Signal.EXCHANGE, 2.2),
    /** What the message just before it adds. */
    ADDED_BY_PREVIOUS(Signal.EXCHANGE, 2.6),
    /** What the prompt of its exchange adds. */
    ADDED_BY_PROMPT(Signal.EXCHANGE, 3.1),
    /** What a call's result adds, or a result's call. */
    ADDED_BY_PARTNER(Signal.EXCHANGE, 2),
    /** The same again for an error, which people remember by the command that caused it. */
    ADDED_TO_ERROR(Signal.EXCHANGE, 2.6),
    /** The words in the tool calls and results of the surrounding lines. */
    NEARBY_WORK(Signal.EXCHANGE, 3.2),
    /** The strength of the session's best message. */
    BEST_MESSAGE(Signal.SESSION, 2.3),
    /** The most that any message of the session has of {@link #BM25}, {@link #PAIRS} and {@link #PASSAGE}. */
    BEST_BM25(Signal.SESSION, 4.2),
    BEST_PAIRS(Signal.SESSION, 2.5),
    BEST_PASSAGE(Signal.SESSION, 2.2),
    /** The session holds the words that few other sessions do. */
    DISTINCTIVE_WORDS(Signal.SESSION, 5.6),
    /** The session keeps coming back to the words. */
    RECURRING_WORDS(Signal.SESSION, 2.7),
    /** The logarithm of its entries, since a long session holds most words by chance. */
    SESSION_SIZE(Signal.SESSION, -0.7),
    /** A subagent wrote it. */
    SUBAGENT(Signal.SESSION, -2.8),
    /** A script started the session. */
    SCRIPTED(Signal.SESSION, -1.5),
    /** The session only takes notes on a request that was made in another, which is among the candidates. */
    OBSERVER(Signal.SESSION, -20),
    /** The share of the words in the session's title. */
    TITLE_WORDS(Signal.TITLE, 3.1),
    /** It is the first prompt of a session whose given title is what was typed, or nearly. */
    NAMED_SESSION(Signal.TITLE, 34),
    /** It has words that give a reason, and words that report a fix: one for each. */
    REASONS(Signal.DECISION, 1.2),
    /** It is the output of the commit whose hash was typed. */
    COMMIT_OUTPUT(Signal.DECISION, 45),
    /** It was written in the period that the query names, or in the week after. */
    NAMED_PERIOD(Signal.DATE, 12.8),
    /** It was written within two days of the day that the query names. */
    NAMED_DAY(Signal.DATE, 7.6),
    /** A short reply that only says what will be done next. */
    ANNOUNCEMENT(Signal.KIND, -1.2),
    THINKING(Signal.KIND, -4.1),
    /** A summary, which touches on everything and is second-hand. */
    SUMMARY(Signal.KIND, -1.5),
    /** Any call or result. The next four are added to this. */
    TOOL_TEXT(Signal.KIND, -2.3),
    /** A shell command that does more than print files. */
    COMMAND(Signal.KIND, 3.5),
    COMMAND_OUTPUT(Signal.KIND, 1.4),
    /** The result of a failed call. */
    FAILURE(Signal.KIND, 3.2),
    /** Output that speaks of an error although its call succeeded, as when it was piped through {@code tail}. */
    ERROR_WORDS(Signal.KIND, 1.2),
    /** The logarithm of a message's length from 20 to 150 words, where more words say more. */
    FULL_MESSAGE(Signal.LENGTH, 1.2),
    /** The same past 150 words. */
    LONG_MESSAGE(Signal.LENGTH, -1.1),
    /** The logarithm of a call's or result's length past 55 words. */
    LONG_TOOL_TEXT(Signal.LENGTH, -1.9),
    /** The same for a failure, whose error is often at the end of a long log. */
    LONG_FAILURE(Signal.LENGTH, 1.7),
    /** A command, when one is asked for. */
    ASKED_COMMAND(Signal.INTENT, 3.5),
    /** A command, when the query asks how something was done. */
    ASKED_METHOD(Signal.INTENT, 1.6),
    /** A command's output, when an error is asked for. */
    ASKED_OUTPUT(Signal.INTENT, 2.4),
    /** Output with words of error, when an error is asked for. */
    ASKED_ERROR(Signal.INTENT, 2.6),
    /** Tool text, when a reason is asked for. */
    ASKED_REASON(Signal.INTENT, -2),
    /** A prompt, when the query asks what the person said. */
    ASKED_REQUEST(Signal.INTENT, 4.4),
    /** How many better hits its session has, up to five. */
    EARLIER_HITS(Signal.DIVERSITY, -0.1);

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
