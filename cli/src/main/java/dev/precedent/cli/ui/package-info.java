/**
 * Serves the web page, whose source is in the resources of this package, and answers its queries.
 *
 * <p>Listens on the loopback interface alone. The page can only read, and cannot name a file, a store or a mode of masking.
 */
@NullMarked
package dev.precedent.cli.ui;

import org.jspecify.annotations.NullMarked;
