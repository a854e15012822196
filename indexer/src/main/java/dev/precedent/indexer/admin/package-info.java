/**
 * Store maintenance: status, health checks, backup, restore and forget.
 *
 * <p>Changes the store under its lock, and writes the requested backup file and temporary files. Only forget removes
 * history.
 */
@NullMarked
package dev.precedent.indexer.admin;

import org.jspecify.annotations.NullMarked;
