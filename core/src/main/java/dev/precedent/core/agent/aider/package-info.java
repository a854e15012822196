/** Reads Aider's chat history, which is Markdown in each project. */
@NullMarked
package dev.precedent.core.agent.aider;

import org.jspecify.annotations.NullMarked;
