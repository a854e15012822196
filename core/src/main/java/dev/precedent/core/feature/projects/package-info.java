/**
 * Lists projects, and tells what was done in them, for {@code projects} and {@code recap}.
 *
 * <p>A recap loads one session's entries at a time, and redacts what it quotes. Writes nothing.
 */
@NullMarked
package dev.precedent.core.feature.projects;

import org.jspecify.annotations.NullMarked;
