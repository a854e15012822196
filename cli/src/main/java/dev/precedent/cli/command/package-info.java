/**
 * The commands: each reads its flags, makes one call to the facade, prints, and chooses the exit status.
 *
 * <p>A command gets its environment, folder, clock and streams from an {@link dev.precedent.cli.command.Invocation},
 * never from {@code System}. No Lucene type appears here.
 */
@NullMarked
package dev.precedent.cli.command;

import org.jspecify.annotations.NullMarked;
