/**
 * OpenCode's SQLite database, whose rows are archived as records.
 *
 * <p>Opens the database read-only and reads only the tables of sessions, messages and parts. The same file holds
 * credentials, which no query here names.
 */
@NullMarked
package dev.precedent.core.agent.opencode;

import org.jspecify.annotations.NullMarked;
