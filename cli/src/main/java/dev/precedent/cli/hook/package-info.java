/** Translates between each agent's hook payloads and answers and Precedent's recall. */
@NullMarked
package dev.precedent.cli.hook;

import org.jspecify.annotations.NullMarked;
