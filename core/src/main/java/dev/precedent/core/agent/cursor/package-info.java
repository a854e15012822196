/** Reads Cursor: the editor's databases, the CLI's, and the transcripts that both write. */
@NullMarked
package dev.precedent.core.agent.cursor;

import org.jspecify.annotations.NullMarked;
