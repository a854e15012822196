/**
 * OpenCode's SQLite database, whose rows are archived as records.
 *
 * <p>Opens the database read-only and reads only the tables of sessions, messages and parts. The same file holds
 * credentials, which no query here names.
 */
@NullMarked
package dev.precedent.core.adapter.opencode;

import org.jspecify.annotations.NullMarked;
