package dev.precedent.cli.command;

import static java.util.stream.Collectors.joining;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Flags;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.Settings;
import dev.precedent.indexer.ingest.sync.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The flags of every command. */
final class CommonOptions {
    private final Flag<Boolean> json;
    private final Flag<String> redact;
    private final Flag<Boolean> noSync;
    private final Flag<Boolean> requireComplete;
    private final Flag<Double> timeout;
    private final Flag<Optional<String>> home;
    private final Flag<Optional<String>> store;
    private final Flag<Optional<String>> config;

    CommonOptions(Flags flags) {
        json = flags.toggle("--json", "Print one JSON object.");
        redact = flags.text(
                "--redact",
                "MODE",
                RedactionMode.CAUTIOUS.label(),
                "Mask secrets: strict, cautious (default), minimal or none.");
        noSync = flags.toggle("--no-sync", "Answer from the index as it is.");
        requireComplete = flags.toggle("--require-complete", "Exit 3 unless everything selected was searched.");
        timeout = flags.seconds("--timeout", 30, "The time for a query (default: 30).");
        home = flags.optionalText("--home", "DIR", "Look for the agents' folders under DIR only.");
        store = flags.optionalText("--store", "DIR", "The store (also PRECEDENT_STORE).");
        config = flags.optionalText("--config", "FILE", "The configuration file (also PRECEDENT_CONFIG).");
        flags.toggle("-h --help", "Show this help.");
    }

    Settings settings(Invocation invocation, Progress progress) {
        if (!(timeout.get() > 0)) {
            throw PrecedentException.usage("--timeout must be a number of seconds above 0.");
        }
        Settings.Builder settings = Settings.builder(invocation.environment(), invocation.workingFolder())
                .clock(invocation.clock())
                .progress(progress)
                .cancelled(invocation.host().cancelled())
                .redaction(redaction())
                .timeout(timeout())
                .freshness(
                        noSync.get()
                                ? requireComplete.get()
                                        ? Settings.Freshness.AS_STORED_CHECKED
                                        : Settings.Freshness.AS_STORED
                                : requireComplete.get() ? Settings.Freshness.PATIENT : Settings.Freshness.QUICK);
        path("--home", home.get()).ifPresent(settings::home);
        path("--store", store.get()).ifPresent(settings::store);
        path("--config", config.get()).ifPresent(settings::configuration);
        return settings.build();
    }

    boolean json() {
        return json.get();
    }

    boolean requireComplete() {
        return requireComplete.get();
    }

    RedactionMode redaction() {
        return Labelled.parse(RedactionMode.values(), "--redact mode", redact.get());
    }

    Duration timeout() {
        return Duration.ofNanos((long) (timeout.get() * 1e9));
    }

    /** An unset variable in a script must not quietly mean the working folder. */
    private static Optional<Path> path(String flag, Optional<String> value) {
        if (value.filter(String::isBlank).isPresent()) {
            throw PrecedentException.usage(flag + " needs a path that is not empty.");
        }
        return value.map(Path::of);
    }

    /** The flags that a suggested command needs in order to see the same history. */
    String place() {
        return placeArguments().stream()
                .map(word -> " " + ShellQuoting.quoted(word))
                .collect(joining());
    }

    /** The flags that make another command answer as this one would. */
    List<String> inherited() {
        List<String> words = new ArrayList<>(placeArguments());
        words.addAll(
                List.of("--redact", redact.get(), "--timeout", timeout.get().toString()));
        if (noSync.get()) {
            words.add("--no-sync");
        }
        if (requireComplete.get()) {
            words.add("--require-complete");
        }
        return words;
    }

    boolean namesHome() {
        return home.get().isPresent();
    }

    boolean noSync() {
        return noSync.get();
    }

    List<String> placeArguments() {
        List<String> words = new ArrayList<>();
        home.get().ifPresent(folder -> words.addAll(List.of("--home", folder)));
        store.get().ifPresent(folder -> words.addAll(List.of("--store", folder)));
        config.get().ifPresent(file -> words.addAll(List.of("--config", file)));
        return words;
    }
}
