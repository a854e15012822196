/** Reads the threads of Zed's own agent. */
@NullMarked
package dev.precedent.core.agent.zed;

import org.jspecify.annotations.NullMarked;
