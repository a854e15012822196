/**
 * The contract between Precedent and the code that knows an agent's files, with helpers for writing such code.
 *
 * <p>Each agent has a subpackage. An adapter may read the files that it is handed and writes nothing. It knows
 * nothing of Lucene, the archive or the terminal, and keeps no state of its own.
 */
@NullMarked
package dev.precedent.core.agent.adapter;

import org.jspecify.annotations.NullMarked;
