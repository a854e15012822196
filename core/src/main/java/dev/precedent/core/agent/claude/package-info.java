/** Reads Claude Code's transcripts, side files, prompt log, paste cache and usage statistics. */
@NullMarked
package dev.precedent.core.agent.claude;

import org.jspecify.annotations.NullMarked;
