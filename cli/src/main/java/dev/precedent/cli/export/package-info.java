/**
 * Lays masked sessions out as Markdown, HTML or a snapshot, and writes them where the user asked.
 *
 * <p>Recorded text is only ever escaped or fenced, so it can become neither markup nor a link. Writes no other file.
 */
@NullMarked
package dev.precedent.cli.export;

import org.jspecify.annotations.NullMarked;
