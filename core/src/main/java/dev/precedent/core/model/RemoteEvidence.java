package dev.precedent.core.model;

/** The best evidence in a transcript of its repository's {@linkplain Remotes remote}. */
public record RemoteEvidence(String remote, Strength strength) {
    /** From weakest to strongest. */
    public enum Strength {
        /** The session pushed to it or has a pull request there, but its folder has another name. */
        PUSHED,
        /** The session's text names it, and its folder has that name. */
        SAME_NAME,
        /** The agent recorded it as the folder's remote. */
        RECORDED
    }
}
