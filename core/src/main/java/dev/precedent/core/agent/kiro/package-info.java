/** Reads Kiro's CLI and editor. */
@NullMarked
package dev.precedent.core.agent.kiro;

import org.jspecify.annotations.NullMarked;
