/**
 * Finds the sessions that wrote a file's lines or a commit, by comparing the code with recorded edits.
 *
 * <p>Reads the named file and runs git commands that only read. Text is redacted as the result is built.
 */
@NullMarked
package dev.precedent.core.feature.blame;

import org.jspecify.annotations.NullMarked;
