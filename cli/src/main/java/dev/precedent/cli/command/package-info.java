/** The list of operations, and the request records and handlers of those that are not plain queries. */
@NullMarked
package dev.precedent.cli.command;

import org.jspecify.annotations.NullMarked;
