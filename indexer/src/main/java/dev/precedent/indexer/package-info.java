/**
 * The {@link dev.precedent.indexer.Engine}, which the command line, the MCP server and the library all call. Internal,
 * like every package below {@code dev.precedent}.
 *
 * <p>Connects its subpackages and translates their failures, so that no front end has to.
 */
@NullMarked
package dev.precedent.indexer;

import org.jspecify.annotations.NullMarked;
