/**
 * Redacts whole sessions for export, and reports what was redacted.
 *
 * <p>Reads entries and writes nothing: the caller formats and writes the output.
 */
@NullMarked
package dev.precedent.core.feature.export;

import org.jspecify.annotations.NullMarked;
