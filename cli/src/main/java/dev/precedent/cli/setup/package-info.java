/**
 * Connects the agents to Precedent, and takes that back.
 *
 * <p>The only package that writes outside the store, and then only the agents' settings, skills and instructions and a
 * service's definition. It changes text in place and never writes a file from a parsed form, so that comments and
 * layout stay. It runs no program.
 */
@NullMarked
package dev.precedent.cli.setup;

import org.jspecify.annotations.NullMarked;
