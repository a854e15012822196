package dev.precedent.indexer.team.publish;

import dev.precedent.core.model.SourceKey;
import dev.precedent.indexer.team.cluster.TeamDocument;

/** Takes the changes of one session after another. */
interface Destination {
    /** For a dry run. */
    Destination NONE = new Destination() {};

    /** Starts a session with its own document. */
    default void begin(TeamDocument session) {}

    default void put(TeamDocument entry, long hash) {}

    default void delete(SourceKey session, String id) {}

    /** The session has this version once all of its changes have been accepted. */
    default void end(SourceKey session, long version) {}
}
