/** Reads the chats of VS Code's Copilot Chat. */
@NullMarked
package dev.precedent.core.agent.vscode;

import org.jspecify.annotations.NullMarked;
