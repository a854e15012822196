package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.util.function.Supplier;

/**
 * One JSON object of a source.
 *
 * @param json the object without the fields that the adapter prunes
 * @param unpruned parses it again, whole; good only while the record is being read
 */
public record RawRecord(SourceName source, long line, Json json, Supplier<Json> unpruned) {}
