/** The prompts that survive only in an agent's log of what was typed. Touches no file. */
@NullMarked
package dev.precedent.core.agent.promptlog;

import org.jspecify.annotations.NullMarked;
