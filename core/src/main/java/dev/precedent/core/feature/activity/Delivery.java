package dev.precedent.core.feature.activity;

import dev.precedent.core.model.Labelled;

/**
 * A commit or a pull request that a step made. Its text is not redacted.
 *
 * @param id the commit's hash or the pull request's address or number; empty if it was not printed
 * @param title the subject or title; empty if it is unknown
 */
public record Delivery(Step step, Kind kind, String id, String title) {
    public enum Kind implements Labelled {
        COMMIT,
        OPENED,
        MERGED
    }
}
