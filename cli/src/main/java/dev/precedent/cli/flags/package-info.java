/**
 * Declares, parses and describes a command's flags.
 *
 * <p>It stands in for a library because of start-up time: picocli's reflection, in classes too old for the JVM's cache,
 * took 160 ms of a query that may take 400. Touches nothing but the arguments that it is given.
 */
@NullMarked
package dev.precedent.cli.flags;

import org.jspecify.annotations.NullMarked;
