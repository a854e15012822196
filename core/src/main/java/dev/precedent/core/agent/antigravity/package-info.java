/** Reads the transcripts that Antigravity writes beside its binary store. */
@NullMarked
package dev.precedent.core.agent.antigravity;

import org.jspecify.annotations.NullMarked;
