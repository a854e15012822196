/**
 * The connection to the team's OpenSearch cluster, and the index and the documents there. docs/team.md has the format.
 *
 * <p>The only package that uses the network, and only the addresses in {@code team.url}.
 */
@NullMarked
package dev.precedent.indexer.team.cluster;

import org.jspecify.annotations.NullMarked;
