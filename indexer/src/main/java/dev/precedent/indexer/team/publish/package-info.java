/**
 * Keeps the team's cluster in step with the sessions that a store shares.
 *
 * <p>Reads the index. Writes to the cluster, and to the store's {@code team} folder while the caller holds the team lock.
 * Runs {@code hostname} until the machine's name has been saved.
 */
@NullMarked
package dev.precedent.indexer.team.publish;

import org.jspecify.annotations.NullMarked;
