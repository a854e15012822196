/**
 * Lets a watcher answer the queries that the launcher hands over, so that they need no JVM of their own.
 *
 * <p>The only package that may open a socket, and that on the loopback interface alone. It writes one file in the
 * store. A handed-over command runs through the same {@link dev.precedent.cli.command.Cli} as any other. The other side
 * is {@code bin/lib/handover.sh}; the architecture page has the protocol.
 */
@NullMarked
package dev.precedent.cli.server;

import org.jspecify.annotations.NullMarked;
