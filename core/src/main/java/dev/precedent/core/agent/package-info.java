/** Lists the supported agents. Each has a subpackage that implements the interface in {@code adapter}. */
@NullMarked
package dev.precedent.core.agent;

import org.jspecify.annotations.NullMarked;
