package dev.precedent.core.index;

import java.util.List;

/**
 * Says who published a session that came from the team's cluster. Its text is not trusted.
 *
 * @param repository as the owner's machine knew it: a remote, or else a folder there
 * @param checkouts the tops of the checkouts that the session may have worked in, as comparable paths
 */
public record TeamOrigin(String owner, String repository, boolean hasRemote, List<String> checkouts) {
    /** A note for answers, since missing text may only be unpublished. */
    public static final String ONLY_ON_REQUEST =
            "colleagues' tool output, thinking and injected text are there only if they chose to publish them";
}
