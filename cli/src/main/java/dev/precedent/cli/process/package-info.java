/** Finds and starts other programs and Precedent itself, on any system. */
@NullMarked
package dev.precedent.cli.process;

import org.jspecify.annotations.NullMarked;
