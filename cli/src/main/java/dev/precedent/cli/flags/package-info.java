/**
 * The command line, on picocli: parsing, help, suggestions and completion, all derived from the operations.
 *
 * <p>A run builds picocli's model for the chosen command alone.
 */
@NullMarked
package dev.precedent.cli.flags;

import org.jspecify.annotations.NullMarked;
