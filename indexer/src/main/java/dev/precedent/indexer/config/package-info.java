/** Parses the configuration file. Reads no other file, and writes nothing. */
@NullMarked
package dev.precedent.indexer.config;

import org.jspecify.annotations.NullMarked;
