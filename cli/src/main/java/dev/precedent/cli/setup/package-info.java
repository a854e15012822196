/**
 * Connects agents to Precedent, and disconnects them.
 *
 * <p>Writes only the agents' settings, skills, instructions and
 * hooks, and a service definition. Edits text in place instead of serialising a parsed form, to keep comments and
 * layout. Runs no program.
 */
@NullMarked
package dev.precedent.cli.setup;

import org.jspecify.annotations.NullMarked;
