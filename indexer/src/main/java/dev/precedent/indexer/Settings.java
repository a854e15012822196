package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.ingest.sync.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where Precedent looks, where it keeps its store, and how it answers.
 *
 * @param workingFolder what {@code --project .} and relative paths mean
 * @param timeout for one query, catching up included
 * @param cancelled ends a query early, as its timeout would
 */
public record Settings(
        Home home,
        Path store,
        Path configuration,
        Path workingFolder,
        Clock clock,
        RedactionMode redaction,
        Freshness freshness,
        Duration timeout,
        Progress progress,
        Deadline cancelled) {

    /** The variables that the builder reads. */
    public static final List<String> VARIABLES =
            List.of("HOME", "PRECEDENT_STORE", "PRECEDENT_CONFIG", "XDG_CONFIG_HOME", "XDG_DATA_HOME");

    /** How hard a query tries to read what is new before it answers. */
    public enum Freshness {
        AS_STORED,
        /** Not at all, but every file is looked at, even if a watcher has seen no event. */
        AS_STORED_CHECKED,
        /** For two seconds, or half of the timeout if the store is empty. */
        QUICK,
        /** For half of the timeout, after looking at every file. */
        PATIENT;

        boolean isAsStored() {
            return this == AS_STORED || this == AS_STORED_CHECKED;
        }

        boolean isThorough() {
            return this == AS_STORED_CHECKED || this == PATIENT;
        }
    }

    /**
     * Starts from the usual places.
     *
     * @param environment the variables to honour, such as {@code HOME} and {@code PRECEDENT_STORE} */
    public static Builder builder(Map<String, String> environment, Path workingFolder) {
        return new Builder(environment, workingFolder.toAbsolutePath());
    }

    /** Starts from what the environment says. */
    public static final class Builder {
        private final Map<String, String> environment;
        private final Path workingFolder;
        private @Nullable Path home;
        private @Nullable Path store;
        private @Nullable Path configuration;
        private Clock clock = Clock.systemUTC();
        private RedactionMode redaction = RedactionMode.CAUTIOUS;
        private Freshness freshness = Freshness.QUICK;
        private Duration timeout = Duration.ofSeconds(30);
        private Progress progress = Progress.SILENT;
        private Deadline cancelled = Deadline.never();

        private Builder(Map<String, String> environment, Path workingFolder) {
            this.environment = environment;
            this.workingFolder = workingFolder;
            store = variable("PRECEDENT_STORE");
            configuration = variable("PRECEDENT_CONFIG");
        }

        /** Looks for the agents' folders only here, whatever their own variables say. */
        public Builder home(Path folder) {
            home = absolute(folder);
            return this;
        }

        public Builder store(Path folder) {
            store = absolute(folder);
            return this;
        }

        public Builder configuration(Path file) {
            configuration = absolute(file);
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        public Builder redaction(RedactionMode mode) {
            redaction = mode;
            return this;
        }

        public Builder freshness(Freshness value) {
            freshness = value;
            return this;
        }

        public Builder timeout(Duration value) {
            timeout = value;
            return this;
        }

        public Builder progress(Progress listener) {
            progress = listener;
            return this;
        }

        public Builder cancelled(Deadline when) {
            cancelled = when;
            return this;
        }

        public Settings build() {
            if (configuration != null && !Files.isRegularFile(configuration)) {
                throw new PrecedentException(
                        PrecedentException.Kind.CONFIGURATION,
                        "The configuration file %s does not exist. Check its path.".formatted(configuration));
            }
            Home agents = home == null
                    ? new Home(ownHome(), environment, workingFolder)
                    : new Home(home, Map.of(), workingFolder);
            Path usualConfiguration =
                    agents.resolve("XDG_CONFIG_HOME", ".config").resolve("precedent/config");
            return new Settings(
                    agents,
                    store == null ? usualStore() : store,
                    requireNonNullElse(configuration, usualConfiguration),
                    workingFolder,
                    clock,
                    redaction,
                    freshness,
                    timeout,
                    progress,
                    cancelled);
        }

        /** Each home folder has its own, so that a demo never mixes with real history. */
        private Path usualStore() {
            Path data = variable("XDG_DATA_HOME");
            Path stores = (data == null ? ownHome().resolve(".local/share") : data).resolve("precedent");
            if (home == null) {
                return stores.resolve("default");
            }
            return stores.resolve("homes")
                    .resolve(requireNonNull(home.getRoot()).relativize(home))
                    .resolve("@store");
        }

        /** Java's own {@code user.home} ignores the variable. */
        private Path ownHome() {
            Path folder = variable("HOME");
            if (folder == null) {
                throw PrecedentException.usage("HOME is not set. Set it, or pass both --home and --store.");
            }
            return folder;
        }

        private @Nullable Path variable(String name) {
            String value = environment.getOrDefault(name, "");
            return value.isBlank() ? null : workingFolder.resolve(value).normalize();
        }

        private Path absolute(Path path) {
            return (path.isAbsolute() ? path : workingFolder.resolve(path)).normalize();
        }
    }
}
