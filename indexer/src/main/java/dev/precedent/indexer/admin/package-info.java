/**
 * Store maintenance: status, health checks, backup, restore, forget, and putting transcripts back.
 *
 * <p>Changes the store under its lock. Outside it, writes the requested backup file, missing transcripts and temporary
 * files. Only forget removes history.
 */
@NullMarked
package dev.precedent.indexer.admin;

import org.jspecify.annotations.NullMarked;
