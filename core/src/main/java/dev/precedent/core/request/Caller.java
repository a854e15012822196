package dev.precedent.core.request;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * Who makes a request. A request record that needs to know declares a component of this type.
 *
 * @param sessions the ids of the agent sessions that the caller runs in, by agent
 * @param wantsText whether the answer will be shown as text, which has smaller defaults than JSON
 * @param clock gives the meaning of times such as {@code 7d}
 */
public record Caller(Map<String, String> sessions, boolean wantsText, Path workingFolder, Clock clock) {}
