package dev.precedent.core.agent.connection;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * How an agent is made to run {@code precedent hook}.
 *
 * @param caveat anything else that the user must do for the hooks to run; or empty
 */
public record Hooks(Path file, Format format, String caveat) {
    public sealed interface Format {}

    /**
     * JSON that holds the user's hooks too. Each event lists groups, and each group lists handlers.
     *
     * @param flags further flags for the hook
     * @param silence the agent's empty answer
     * @param namesShell whether a handler must ask for PowerShell, which the other agents use on Windows anyway
     */
    public record Groups(
            List<HookEvent> events, List<String> flags, String silence, TimeUnit timeoutUnit, boolean namesShell)
            implements Format {}

    /** JSON for Precedent alone. Each event lists handlers, which pass its name, since the payload lacks it. */
    public record Handlers(List<HookEvent> events, String silence) implements Format {}

    /** A JavaScript module, by its name among setup's resources. */
    public record Plugin(String resource) implements Format {}
}
