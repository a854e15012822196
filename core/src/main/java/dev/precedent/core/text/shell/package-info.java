/**
 * Reads command lines as a POSIX shell would split them, and tells what they are.
 *
 * <p>Runs nothing and expands nothing. Any text is accepted: what does not pair up runs to the end.
 */
@NullMarked
package dev.precedent.core.text.shell;

import org.jspecify.annotations.NullMarked;
