/**
 * Looking after a store: its status and health, backups, and forgetting.
 *
 * <p>May write the store under its lock, and the one backup file that it is told to. Forgetting is the only thing in
 * Precedent that removes history.
 */
@NullMarked
package dev.precedent.indexer.admin;

import org.jspecify.annotations.NullMarked;
