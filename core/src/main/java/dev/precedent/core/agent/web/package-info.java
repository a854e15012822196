/** Reads the data exports of chat sites. */
@NullMarked
package dev.precedent.core.agent.web;

import org.jspecify.annotations.NullMarked;
