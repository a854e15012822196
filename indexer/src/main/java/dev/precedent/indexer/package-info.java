/**
 * The {@link dev.precedent.indexer.Precedent} facade, which the command line and other programs call.
 *
 * <p>It ties the packages below it together and turns their failures into messages. It holds no logic of its own that
 * a second front end would need to repeat.
 */
@NullMarked
package dev.precedent.indexer;

import org.jspecify.annotations.NullMarked;
