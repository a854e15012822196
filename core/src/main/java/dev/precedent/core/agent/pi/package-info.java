/** pi's sessions in format versions 1 to 3, with what the {@code sessions} tool adds. Reads only what it is handed. */
@NullMarked
package dev.precedent.core.agent.pi;

import org.jspecify.annotations.NullMarked;
