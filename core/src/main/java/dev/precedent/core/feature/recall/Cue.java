package dev.precedent.core.feature.recall;

import java.util.Map;
import java.util.Set;

/**
 * What has just happened in an agent's session.
 *
 * @param text the prompt, the failed call's output or the files' paths, one a line; empty at the start
 * @param folder the session's working folder
 * @param sessions the ids of the sessions that the agent is in, by agent
 * @param compacted whether the agent has just dropped the conversation from its context
 * @param shown the refs and the checksums of the blocks that this session has been shown
 */
public record Cue(
        Moment moment, String text, String folder, Map<String, String> sessions, boolean compacted, Set<String> shown) {
    public Cue having(Set<String> records) {
        return new Cue(moment, text, folder, sessions, compacted, records);
    }
}
