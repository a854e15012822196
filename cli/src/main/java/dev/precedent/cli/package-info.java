/** The program's entry point, and the only code that reads the process's own environment and streams. */
@NullMarked
package dev.precedent.cli;

import org.jspecify.annotations.NullMarked;
