/**
 * How an operation is defined: a request record with {@link dev.precedent.core.model.Param} components, and a result
 * record. Every front end turns its input into {@link dev.precedent.core.request.Arguments}, which are bound to the
 * request record here.
 *
 * <p>Does no I/O.
 */
@NullMarked
package dev.precedent.core.request;

import org.jspecify.annotations.NullMarked;
