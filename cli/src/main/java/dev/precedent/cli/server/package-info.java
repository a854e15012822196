/**
 * The one server of a store, which watches transcripts and answers queries, and the code that starts, calls and stops it.
 *
 * <p>It opens sockets only on the loopback interface. The launcher's client is {@code bin/lib/client.sh}, and on
 * Windows {@code CommandClient}; docs/server.md has the protocol.
 */
@NullMarked
package dev.precedent.cli.server;

import org.jspecify.annotations.NullMarked;
