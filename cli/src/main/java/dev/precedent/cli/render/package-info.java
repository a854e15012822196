/**
 * Formats results as text and as JSON, and prints them.
 *
 * <p>Its input is already redacted. Opens no file and no index.
 */
@NullMarked
package dev.precedent.cli.render;

import org.jspecify.annotations.NullMarked;
