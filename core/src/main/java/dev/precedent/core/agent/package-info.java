/** The list of adapters. A new agent is one package under {@code adapter} and one line here. */
@NullMarked
package dev.precedent.core.agent;

import org.jspecify.annotations.NullMarked;
