/**
 * The interface that each agent's package implements, and helpers for parsing transcripts.
 *
 * <p>An adapter is stateless and never changes an agent's data. It does not use Lucene, the archive or the terminal.
 */
@NullMarked
package dev.precedent.core.agent.adapter;

import org.jspecify.annotations.NullMarked;
