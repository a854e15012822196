package dev.precedent.indexer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Platform;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamCredentials;
import dev.precedent.indexer.ingest.sync.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The locations and query options of an {@link Engine}.
 *
 * @param workingFolder the base of {@code --project .} and relative paths
 * @param timeout for one query, including its sync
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
        Deadline cancelled,
        TeamCredentials credentials) {

    /** The environment variables that the builder reads. */
    public static final List<String> VARIABLES = Stream.concat(
                    Stream.of(
                            Home.variable(), "PRECEDENT_STORE", "PRECEDENT_CONFIG", "XDG_CONFIG_HOME", "XDG_DATA_HOME"),
                    TeamCredentials.VARIABLES.stream())
            .toList();

    /** How long a query syncs before it answers. */
    public enum Freshness {
        /** Does not sync. */
        AS_STORED,
        /** Does not sync, but stats every file instead of trusting file events. */
        AS_STORED_CHECKED,
        /** Syncs for up to two seconds, or half the timeout if the store is empty. */
        QUICK,
        /** Stats every file, then syncs for up to half the timeout. */
        THOROUGH;

        boolean isAsStored() {
            return this == AS_STORED || this == AS_STORED_CHECKED;
        }

        boolean scansAllFiles() {
            return this == AS_STORED_CHECKED || this == THOROUGH;
        }
    }

    /** {@link Duration#dividedBy} would initialise {@code BigDecimal}, which takes a new JVM 15 ms. */
    Duration halfTimeout() {
        return Duration.ofNanos(TimeUnit.NANOSECONDS.convert(timeout) / 2);
    }

    Configuration readConfiguration() {
        return Configuration.read(configuration, home.folder());
    }

    /**
     * Returns a builder with the default locations.
     *
     * @param environment the variables to honour, such as {@code HOME} and {@code PRECEDENT_STORE}
     */
    public static Builder builder(Map<String, String> environment, Path workingFolder) {
        return new Builder(environment, workingFolder.toAbsolutePath());
    }

    /** Takes its defaults from environment variables. */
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

        /** Looks for the agents' folders only here, ignoring their environment variables. */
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

        public Builder cancelled(Deadline deadline) {
            cancelled = deadline;
            return this;
        }

        public Settings build() {
            if (configuration != null && !Files.isRegularFile(configuration)) {
                throw new PrecedentException(
                        PrecedentException.Kind.CONFIGURATION,
                        "The configuration file %s does not exist. Check its path.".formatted(configuration));
            }
            Home agentHome = home == null
                    ? new Home(userHome(), environment, workingFolder)
                    : new Home(home, Map.of(), workingFolder);
            Path defaultConfiguration = agentHome
                    .resolve(
                            "XDG_CONFIG_HOME",
                            Platform.isWindows() && home == null ? agentHome.settings() : agentHome.xdgSettings())
                    .resolve("precedent/config");
            return new Settings(
                    agentHome,
                    store == null ? defaultStore() : store,
                    requireNonNullElse(configuration, defaultConfiguration),
                    workingFolder,
                    clock,
                    redaction,
                    freshness,
                    timeout,
                    progress,
                    cancelled,
                    TeamCredentials.of(environment));
        }

        /** Each home folder has its own store, so that a demo never mixes with real history. */
        private Path defaultStore() {
            Path stores = dataFolder().resolve("precedent");
            if (home == null) {
                return stores.resolve("default");
            }
            Path root = requireNonNull(home.getRoot());
            // On Windows the root is a drive or a share.
            String drive = root.toString().replaceAll("[:/\\\\]", "");
            return stores.resolve("homes")
                    .resolve(drive)
                    .resolve(root.relativize(home))
                    .resolve("@store");
        }

        private Path dataFolder() {
            Path data = variable("XDG_DATA_HOME");
            if (data != null) {
                return data;
            }
            return Platform.isWindows()
                    ? new Home(userHome(), environment, workingFolder).windowsData()
                    : userHome().resolve(".local/share");
        }

        /** Reads the variable that the agents read, which the {@code user.home} property ignores. */
        private Path userHome() {
            String name = Home.variable();
            Path folder = variable(name);
            if (folder == null) {
                throw PrecedentException.usage(name + " is not set. Set it, or pass both --home and --store.");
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
