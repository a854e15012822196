package dev.precedent.core.agent.connection;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What connects one agent to Precedent, in one home folder.
 *
 * @param skills the folder from which the agent loads the user's skills
 * @param instructions null if it has no file of global instructions
 * @param hooks null if Precedent has none for it
 * @param caveat anything else that the user must do for the connection to work; or empty
 */
public record Connection(
        Installation installation,
        McpSettings server,
        Path skills,
        @Nullable Instructions instructions,
        @Nullable Hooks hooks,
        String caveat) {}
