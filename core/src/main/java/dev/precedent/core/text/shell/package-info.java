/**
 * Splits command lines as a POSIX shell would, and recognises test runs, launches of agents and commands that only
 * view files.
 *
 * <p>Nothing is run or expanded. Any text is accepted: an unclosed quote or parenthesis extends to the end.
 */
@NullMarked
package dev.precedent.core.text.shell;

import org.jspecify.annotations.NullMarked;
