/**
 * Prepares whole sessions for leaving the machine, and keeps account of what was masked in them.
 *
 * <p>Reads entries and writes nothing: a front end lays the result out. All of its text has passed the gate.
 */
@NullMarked
package dev.precedent.core.feature.export;

import org.jspecify.annotations.NullMarked;
