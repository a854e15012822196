/**
 * Checks what agents did against a fixed set of rules.
 *
 * <p>Reads entries, and never runs or opens anything that they name. A call counts whether or not it succeeded.
 */
@NullMarked
package dev.precedent.core.feature.audit;

import org.jspecify.annotations.NullMarked;
