/**
 * What the front ends share: an operation, a call of it, and the context that it runs in.
 *
 * <p>An operation gets its environment, folder, clock and streams from an {@link dev.precedent.cli.operation.Invocation},
 * never from {@code System}, so that the server can run it for another process.
 */
@NullMarked
package dev.precedent.cli.operation;

import org.jspecify.annotations.NullMarked;
