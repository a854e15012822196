/**
 * Reads files that cannot be tailed (databases, rewritten JSON and Markdown) as rows, of which the new ones are archived.
 *
 * <p>It knows no agent, and writes nothing beside a file.
 */
@NullMarked
package dev.precedent.core.agent.extract;

import org.jspecify.annotations.NullMarked;
