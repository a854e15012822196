/**
 * Formats redacted sessions as Markdown, HTML or a snapshot, and writes them to the path that the user gave.
 *
 * <p>Transcript text is always escaped or fenced, so it cannot inject markup or links. Writes only the export's own
 * files, and deletes only the pages of an earlier export.
 */
@NullMarked
package dev.precedent.cli.export;

import org.jspecify.annotations.NullMarked;
