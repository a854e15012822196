/**
 * Chooses what a hook tells an agent of its project's history, which is usually nothing.
 *
 * <p>Runs before every prompt, so it reads few postings and loads few entries. It never quotes a tool's output.
 */
@NullMarked
package dev.precedent.core.feature.recall;

import org.jspecify.annotations.NullMarked;
