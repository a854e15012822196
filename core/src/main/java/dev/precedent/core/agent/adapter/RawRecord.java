package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.util.function.Supplier;

/**
 * One JSON object of a source.
 *
 * @param json the object without the fields that the adapter skips
 * @param full parses it again with all fields; valid only during {@link Adapter#read}
 */
public record RawRecord(SourceName source, long line, Json json, Supplier<Json> full) {}
