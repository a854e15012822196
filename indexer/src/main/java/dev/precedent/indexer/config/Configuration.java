package dev.precedent.indexer.config;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.price.ModelPrice;
import dev.precedent.indexer.ingest.tail.UnreadableException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The parsed configuration file. Each line is {@code setting = value}; a value runs to the end of its line, so patterns
 * need no escaping.
 *
 * @param roots extra files and folders to sync
 * @param excluded folders whose sessions are never synced
 * @param redactPatterns extra patterns to redact
 * @param prices prices that replace or add to the shipped ones
 * @param moments when hooks may recall
 * @param server whether a query may start a background server
 */
public record Configuration(
        List<Path> roots,
        List<String> excluded,
        List<String> redactPatterns,
        List<ModelPrice> prices,
        Set<Moment> moments,
        boolean server,
        TeamSettings team) {
    public static Configuration read(Path file, Path home) {
        Configuration configuration = new Configuration(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                EnumSet.allOf(Moment.class),
                true,
                TeamSettings.NONE);
        if (Files.notExists(file)) {
            return configuration;
        }
        List<String> lines = lines(file);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replace("\uFEFF", "").strip();
            try {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    configuration = configuration.with(line, home);
                }
            } catch (IllegalArgumentException e) {
                throw new PrecedentException(
                        PrecedentException.Kind.CONFIGURATION,
                        "%s, line %d: %s".formatted(file, i + 1, e.getMessage()),
                        e);
            }
        }
        return configuration;
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            // Ignoring the file could sync an excluded project or show a secret.
            String cause = e instanceof CharacterCodingException ? "it is not UTF-8" : UnreadableException.describe(e);
            throw new PrecedentException(
                    PrecedentException.Kind.CONFIGURATION,
                    "Cannot read the configuration file %s: %s.".formatted(file, cause),
                    e);
        }
    }

    private Configuration with(String line, Path home) {
        int equals = line.indexOf('=');
        String value = equals < 0 ? "" : unquoted(line.substring(equals + 1).strip());
        if (value.isEmpty()) {
            throw new IllegalArgumentException("write a setting, = and a value, as in: exclude = ~/work/private");
        }
        String setting = line.substring(0, equals).strip();
        if (setting.startsWith("team.")) {
            return new Configuration(
                    roots, excluded, redactPatterns, prices, moments, server, team.with(setting, value, home));
        }
        switch (setting) {
            case "root" -> roots.add(home.resolve(absolute(value, home)).normalize());
            case "exclude" -> excluded.add(absolute(value, home));
            case "redact" -> redactPatterns.add(Patterns.requireValid(value));
            case "price" -> prices.add(new ModelPrice(value));
            case "server" -> {
                return new Configuration(roots, excluded, redactPatterns, prices, moments, isOn(setting, value), team);
            }
            case "recall" -> setRecall(List.of(Moment.values()), isOn(setting, value));
            case "recall.start", "recall.prompt", "recall.failure", "recall.edit" ->
                setRecall(
                        List.of(Labelled.parse(Moment.values(), "moment", setting.substring("recall.".length()))),
                        isOn(setting, value));
            default ->
                throw new IllegalArgumentException(
                        "'%s' is not a setting. Use root, exclude, redact, price, server, recall, recall.start, .prompt, .failure or .edit, or team.url and its like."
                                .formatted(setting));
        }
        return this;
    }

    private void setRecall(List<Moment> some, boolean on) {
        if (on) {
            moments.addAll(some);
        } else {
            moments.removeAll(some);
        }
    }

    private static boolean isOn(String setting, String value) {
        if (!value.equalsIgnoreCase("on") && !value.equalsIgnoreCase("off")) {
            throw new IllegalArgumentException("%s is on or off, not '%s'.".formatted(setting, value));
        }
        return value.equalsIgnoreCase("on");
    }

    private static String unquoted(String value) {
        boolean quoted =
                value.length() > 1 && "\"'".indexOf(value.charAt(0)) >= 0 && value.endsWith(value.substring(0, 1));
        return quoted ? value.substring(1, value.length() - 1) : value;
    }

    static String absolute(String value, Path home) {
        if (value.equals("~") || value.startsWith("~/")) {
            return home + value.substring(1);
        }
        if (!RecordedPaths.isAbsolute(value)) {
            throw new IllegalArgumentException("'%s' is a relative path. Start it with / or ~/.".formatted(value));
        }
        return value;
    }

    /** A separate class, so that RE2 is loaded only if the file has a pattern. */
    private static final class Patterns {
        static String requireValid(String expression) {
            try {
                return Pattern.compile(expression).pattern();
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException("not a valid RE2 pattern: " + e.getDescription() + ".", e);
            }
        }
    }
}
