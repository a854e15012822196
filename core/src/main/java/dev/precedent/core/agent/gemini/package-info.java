/** Reads Gemini CLI's chats, saved tool output and prompt log, and the files that name their project. */
@NullMarked
package dev.precedent.core.agent.gemini;

import org.jspecify.annotations.NullMarked;
