/** Reads Copilot CLI's event logs, legacy sessions, pasted text and workspace files. */
@NullMarked
package dev.precedent.core.agent.copilot;

import org.jspecify.annotations.NullMarked;
