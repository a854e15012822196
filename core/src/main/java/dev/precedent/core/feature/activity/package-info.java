/**
 * A session as a series of steps, with each call beside its results. The digest, export, audit and SQL all start here.
 *
 * <p>Reads entries, and holds one session's in memory. Its text has not passed the gate.
 */
@NullMarked
package dev.precedent.core.feature.activity;

import org.jspecify.annotations.NullMarked;
