/**
 * Turns OpenCode's SQLite rows, older JSON files and saved tool output into records, and reads them.
 *
 * <p>The database is opened read-only, and its credential tables are never queried. It may be copied to a temporary
 * folder.
 */
@NullMarked
package dev.precedent.core.agent.opencode;

import org.jspecify.annotations.NullMarked;
