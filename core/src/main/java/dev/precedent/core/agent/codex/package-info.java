/** Codex's rollouts in all their layouts, and its index of titles. Reads only what it is handed. */
@NullMarked
package dev.precedent.core.agent.codex;

import org.jspecify.annotations.NullMarked;
