/** Copilot CLI's event logs and the workspace files that hold their titles. Reads only what it is handed. */
@NullMarked
package dev.precedent.core.agent.copilot;

import org.jspecify.annotations.NullMarked;
