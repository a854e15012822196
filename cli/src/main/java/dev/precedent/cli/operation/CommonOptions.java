package dev.precedent.cli.operation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.sync.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parameters that every operation takes. */
public record CommonOptions(
        @Param(help = "Print one JSON object.") boolean json,

        @Param(
                label = "MODE",
                defaultValue = "cautious",
                help = "Mask secrets: strict, cautious (default), minimal or none.")
        RedactionMode redact,

        @Param(help = "Answer from the index as it is.") boolean noSync,

        @Param(help = "Exit 3 unless everything selected was searched.")
        boolean requireComplete,

        @Param(name = "timeout", label = "SECONDS", help = "The time for a query (default: 30).")
        @JsonProperty("timeout")
        @Nullable
        Double givenTimeout,

        @Param(label = "DIR", help = "Look for the agents' folders under DIR only.") @Nullable
        Path home,

        @Param(label = "DIR", help = "The store (also PRECEDENT_STORE).") @Nullable
        Path store,

        @Param(label = "FILE", help = "The configuration file (also PRECEDENT_CONFIG).") @Nullable
        Path config) {

    private static final double DEFAULT_TIMEOUT = 30;

    public CommonOptions {
        if (givenTimeout != null && !(givenTimeout > 0)) {
            throw PrecedentException.usage(spell -> spell.apply("timeout") + " must be a number of seconds above 0.");
        }
    }

    /** These options for a caller that chooses the format and whether to sync, and nothing else. */
    public CommonOptions answering(boolean inJson, boolean asStored) {
        return new CommonOptions(
                inJson, redact, noSync || asStored, requireComplete, givenTimeout, home, store, config);
    }

    /** These options with the default time for a query, where the given one is for something else. */
    public CommonOptions withoutTimeout() {
        return new CommonOptions(json, redact, noSync, requireComplete, null, home, store, config);
    }

    Settings settings(Invocation invocation, Progress progress) {
        Settings.Builder settings = Settings.builder(invocation.environment(), invocation.workingFolder())
                .clock(invocation.clock())
                .progress(progress)
                .cancelled(invocation.host().cancelled())
                .redaction(redact)
                .timeout(Duration.ofNanos((long) (requireNonNullElse(givenTimeout, DEFAULT_TIMEOUT) * 1e9)))
                .freshness(freshness());
        Optional.ofNullable(home).ifPresent(settings::home);
        Optional.ofNullable(store).ifPresent(settings::store);
        Optional.ofNullable(config).ifPresent(settings::configuration);
        return settings.build();
    }

    private Settings.Freshness freshness() {
        if (noSync) {
            return requireComplete ? Settings.Freshness.AS_STORED_CHECKED : Settings.Freshness.AS_STORED;
        }
        return requireComplete ? Settings.Freshness.THOROUGH : Settings.Freshness.QUICK;
    }

    /** The flags that another command needs in order to see the same history. */
    public List<String> locationFlags() {
        List<String> words = new ArrayList<>();
        Optional.ofNullable(home).ifPresent(folder -> words.addAll(List.of("--home", folder.toString())));
        Optional.ofNullable(store).ifPresent(folder -> words.addAll(List.of("--store", folder.toString())));
        Optional.ofNullable(config).ifPresent(file -> words.addAll(List.of("--config", file.toString())));
        return words;
    }
}
