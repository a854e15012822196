/**
 * Makes managed sessions, and runs, watches and ends their agents' processes.
 *
 * <p>Starts only an agent's own program, sudo, tmux, stty and the launcher, and never through a shell. Neither MCP, the server nor
 * the page can reach it.
 */
@NullMarked
package dev.precedent.cli.manage;

import org.jspecify.annotations.NullMarked;
