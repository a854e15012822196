/**
 * Runs SQL on an in-memory SQLite database that is built for each query.
 *
 * <p>Text is redacted before it is loaded, so no expression can extract part of a secret. The database cannot attach
 * another, and writes no file.
 */
@NullMarked
package dev.precedent.core.feature.sql;

import org.jspecify.annotations.NullMarked;
