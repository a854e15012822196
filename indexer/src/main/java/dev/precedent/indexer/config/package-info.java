/** The configuration file. Reads that one file and writes nothing. */
@NullMarked
package dev.precedent.indexer.config;

import org.jspecify.annotations.NullMarked;
