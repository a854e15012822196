/** Gemini CLI's chats, as a log of changes or as one document. Reads them and the files that name their project. */
@NullMarked
package dev.precedent.core.agent.gemini;

import org.jspecify.annotations.NullMarked;
