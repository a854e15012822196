/**
 * The Model Context Protocol over standard input and output, in its stateless revision and those that open with
 * {@code initialize}.
 *
 * <p>A tool is an operation, and its result is that operation's text. This package touches only the two streams.
 */
@NullMarked
package dev.precedent.cli.mcp;

import org.jspecify.annotations.NullMarked;
