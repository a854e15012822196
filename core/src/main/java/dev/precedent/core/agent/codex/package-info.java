/** Reads Codex's rollouts in all their layouts, and its titles, attachments and prompt log. */
@NullMarked
package dev.precedent.core.agent.codex;

import org.jspecify.annotations.NullMarked;
