/** Reads Cline, and its forks Roo Code and Kilo Code. */
@NullMarked
package dev.precedent.core.agent.cline;

import org.jspecify.annotations.NullMarked;
