/**
 * Renders a redacted step as HTML, the same for the web page and for exports.
 *
 * <p>Recorded text is always escaped. The only addresses taken from it are those of http and https links.
 */
@NullMarked
package dev.precedent.cli.html;

import org.jspecify.annotations.NullMarked;
