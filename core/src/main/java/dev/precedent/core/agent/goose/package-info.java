/** Reads Goose's database, and the files that it wrote before 1.10. */
@NullMarked
package dev.precedent.core.agent.goose;

import org.jspecify.annotations.NullMarked;
