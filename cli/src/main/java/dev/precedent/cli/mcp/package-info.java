/**
 * The Model Context Protocol over standard input and output, in its stateless revision and those that open with
 * {@code initialize}.
 *
 * <p>A tool call becomes a command line, and its result is that command's text, so the two cannot differ. This package
 * touches nothing but the two streams that it is given.
 */
@NullMarked
package dev.precedent.cli.mcp;

import org.jspecify.annotations.NullMarked;
