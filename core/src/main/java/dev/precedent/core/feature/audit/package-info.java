/**
 * Checks what agents did against a fixed set of rules.
 *
 * <p>Reads entries, and never runs or opens anything that they name. A finding needs evidence in the transcript.
 */
@NullMarked
package dev.precedent.core.feature.audit;

import org.jspecify.annotations.NullMarked;
