/** Lists projects, and tells what was done in them. */
@NullMarked
package dev.precedent.core.feature.projects;

import org.jspecify.annotations.NullMarked;
