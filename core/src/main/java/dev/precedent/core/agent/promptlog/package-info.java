/** Handles prompts that survive only in an agent's input history. Does no I/O. */
@NullMarked
package dev.precedent.core.agent.promptlog;

import org.jspecify.annotations.NullMarked;
