/**
 * Answers as text and as JSON.
 *
 * <p>Gets text that is already redacted, and only lays it out. Opens no file and no index.
 */
@NullMarked
package dev.precedent.cli.render;

import org.jspecify.annotations.NullMarked;
