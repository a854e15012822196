/** Reads Crush's databases, of which each project has one. */
@NullMarked
package dev.precedent.core.agent.crush;

import org.jspecify.annotations.NullMarked;
