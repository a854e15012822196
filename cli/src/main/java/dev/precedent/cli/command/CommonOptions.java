package dev.precedent.cli.command;

import dev.precedent.core.adapter.ShellWords;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.redact.Redaction;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.sync.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command. */
final class CommonOptions {
    @Option(names = "--json", order = 80, description = "Print one JSON object.")
    boolean json;

    @Option(
            names = "--redact",
            order = 81,
            paramLabel = "MODE",
            description = "Mask secrets: strict, cautious (default), minimal or none.")
    String redact = Redaction.CAUTIOUS.label();

    @Option(names = "--no-sync", order = 82, description = "Answer from the index as it is.")
    boolean noSync;

    @Option(names = "--require-complete", order = 83, description = "Exit 3 unless everything selected was searched.")
    boolean requireComplete;

    @Option(
            names = "--timeout",
            order = 84,
            paramLabel = "SECONDS",
            description = "The time for a query (default: 30).")
    double timeout = 30;

    @Option(
            names = "--home",
            order = 85,
            paramLabel = "DIR",
            description = "Look for the agents' folders under DIR only.")
    @Nullable
    String home;

    @Option(names = "--store", order = 86, paramLabel = "DIR", description = "The store (also PRECEDENT_STORE).")
    @Nullable
    String store;

    @Option(
            names = "--config",
            order = 87,
            paramLabel = "FILE",
            description = "The configuration file (also PRECEDENT_CONFIG).")
    @Nullable
    String config;

    @Option(
            names = {"-h", "--help"},
            order = 88,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    Settings settings(Invocation invocation, Progress progress) {
        if (!(timeout > 0)) {
            throw PrecedentException.usage("--timeout must be a number of seconds above 0.");
        }
        Settings.Builder settings = Settings.builder(invocation.environment(), invocation.workingFolder())
                .clock(invocation.clock())
                .progress(progress)
                .cancelled(invocation.host().cancelled())
                .redaction(redaction())
                .timeout(timeout())
                .freshness(
                        noSync
                                ? requireComplete ? Settings.Freshness.AS_STORED_CHECKED : Settings.Freshness.AS_STORED
                                : requireComplete ? Settings.Freshness.PATIENT : Settings.Freshness.QUICK);
        path("--home", home).ifPresent(settings::home);
        path("--store", store).ifPresent(settings::store);
        path("--config", config).ifPresent(settings::configuration);
        return settings.build();
    }

    Redaction redaction() {
        return Labelled.parse(Redaction.values(), "--redact mode", redact);
    }

    Duration timeout() {
        return Duration.ofNanos((long) (timeout * 1e9));
    }

    /** An unset variable in a script must not quietly mean the working folder. */
    private static Optional<Path> path(String flag, @Nullable String value) {
        if (value != null && value.isBlank()) {
            throw PrecedentException.usage(flag + " needs a path that is not empty.");
        }
        return Optional.ofNullable(value).map(Path::of);
    }

    /** The flags that a suggested command needs in order to see the same history. */
    String place() {
        return (home == null ? "" : " --home " + ShellWords.quoted(home))
                + (store == null ? "" : " --store " + ShellWords.quoted(store));
    }
}
