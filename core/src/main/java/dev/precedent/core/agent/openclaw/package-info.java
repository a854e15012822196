/** Reads OpenClaw, whose records are pi's. */
@NullMarked
package dev.precedent.core.agent.openclaw;

import org.jspecify.annotations.NullMarked;
