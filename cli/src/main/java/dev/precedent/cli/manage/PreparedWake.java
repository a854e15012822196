package dev.precedent.cli.manage;

import dev.precedent.core.model.SourceKey;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A wake that has been recorded, with all that starts its process.
 *
 * @param log the key of the session's log
 * @param input for a headless run, the message
 * @param timeout in seconds
 */
public record PreparedWake(
        String log,
        String wake,
        List<String> command,
        String folder,
        Map<String, String> environment,
        @Nullable String input,
        @Nullable Double timeout,
        @Nullable String osUser) {
    SourceKey key() {
        return SourceKey.parse(log).orElseThrow();
    }
}
