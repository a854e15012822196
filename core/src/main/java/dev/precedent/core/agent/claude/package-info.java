/** Claude Code's transcripts, subagents, spilled tool output and titles. Reads only what it is handed. */
@NullMarked
package dev.precedent.core.agent.claude;

import org.jspecify.annotations.NullMarked;
