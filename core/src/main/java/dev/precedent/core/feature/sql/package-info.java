/**
 * Answers SQL from a SQLite database that is made in memory for one query.
 *
 * <p>Text passes the gate on its way in, so no expression can take a secret apart. The database can attach no other and
 * writes no file.
 */
@NullMarked
package dev.precedent.core.feature.sql;

import org.jspecify.annotations.NullMarked;
