/** Reads Kimi CLI and its successor Kimi Code, which both log to a file named wire.jsonl. */
@NullMarked
package dev.precedent.core.agent.kimi;

import org.jspecify.annotations.NullMarked;
