/**
 * The {@link dev.precedent.indexer.Engine}, which the command line, the MCP server and the library all call. Internal,
 * like every package below {@code dev.precedent}.
 *
 * <p>It ties the packages below it together and turns their failures into messages. It holds no logic of its own that
 * a second front end would need to repeat.
 */
@NullMarked
package dev.precedent.indexer;

import org.jspecify.annotations.NullMarked;
