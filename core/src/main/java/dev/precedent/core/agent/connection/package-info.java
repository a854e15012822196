/**
 * Describes where an agent takes an MCP server, a skill, instructions and hooks, for {@code setup} to edit.
 *
 * <p>Plain data, which no query loads. It changes no file.
 */
@NullMarked
package dev.precedent.core.agent.connection;

import org.jspecify.annotations.NullMarked;
