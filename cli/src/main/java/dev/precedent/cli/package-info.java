/** The program's entry point: the only code that touches {@code System}. */
@NullMarked
package dev.precedent.cli;

import org.jspecify.annotations.NullMarked;
