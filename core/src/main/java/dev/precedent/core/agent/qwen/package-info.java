/** Reads Qwen Code. */
@NullMarked
package dev.precedent.core.agent.qwen;

import org.jspecify.annotations.NullMarked;
