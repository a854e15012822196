package dev.precedent.indexer.config;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Labelled;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings whose names start with {@code team.}.
 *
 * @param nodes the addresses of one cluster; empty if there is no team
 * @param name who publishes
 * @param shares the projects to publish: names, remotes or absolute folders
 * @param included what is published besides messages and tool calls
 * @param authorities a file of the certificates to trust, in place of the system's
 */
public record TeamSettings(
        List<URI> nodes,
        @Nullable String name,
        String index,
        List<String> shares,
        List<Content> included,
        @Nullable Path authorities) {
    public static final TeamSettings NONE = new TeamSettings(List.of(), null, "precedent", List.of(), List.of(), null);

    private static final int MAX_NAME_LENGTH = 64;

    /** What is published only on request. */
    public enum Content implements Labelled {
        THINKING,
        INJECTED,
        TOOL_OUTPUT
    }

    public boolean isOn() {
        return !nodes.isEmpty();
    }

    /** Names the cluster in messages. */
    public String address() {
        return nodes.stream().map(URI::toString).collect(joining(", "));
    }

    /** Throws {@link IllegalArgumentException} for a mistake. */
    TeamSettings with(String setting, String value, Path home) {
        return switch (setting) {
            case "team.url" -> new TeamSettings(plus(nodes, node(value)), name, index, shares, included, authorities);
            case "team.name" -> new TeamSettings(nodes, validName(value), index, shares, included, authorities);
            case "team.index" -> new TeamSettings(nodes, name, validIndex(value), shares, included, authorities);
            case "team.share" ->
                new TeamSettings(
                        nodes,
                        name,
                        index,
                        plus(
                                shares,
                                value.matches("(?:~|\\.\\.?)(?:/.*)?") ? Configuration.absolute(value, home) : value),
                        included,
                        authorities);
            case "team.include" ->
                new TeamSettings(nodes, name, index, shares, plus(included, content(value)), authorities);
            case "team.ca" ->
                new TeamSettings(nodes, name, index, shares, included, Path.of(Configuration.absolute(value, home)));
            default ->
                throw new IllegalArgumentException(
                        "'%s' is not a setting. Use team.url, .name, .index, .share, .include or .ca."
                                .formatted(setting));
        };
    }

    /** No message quotes the address, which may hold a password. */
    private URI node(String value) {
        if (value.contains("@")) {
            throw new IllegalArgumentException(
                    "team.url must hold no credentials. Set PRECEDENT_TEAM_USER and PRECEDENT_TEAM_PASSWORD.");
        }
        Matcher parts = Pattern.compile(
                        "(?i)(https?://(?:[a-z\\d](?:[a-z\\d.-]*[a-z\\d])?|\\[[\\da-f:.]+])(?::\\d{1,5})?)((?:/[\\w.~-]+)*)/*")
                .matcher(value);
        URI node = parts.matches() ? URI.create(parts.group(1).toLowerCase(Locale.ROOT) + parts.group(2)) : null;
        if (node == null || node.getHost() == null || node.getPort() > 0xFFFF) {
            throw new IllegalArgumentException(
                    "team.url is one address that starts with https:// or http://, such as https://search.example.com:9200. Repeat the setting for further nodes.");
        }
        if (isOn() && !nodes.getFirst().getPath().equals(node.getPath())) {
            throw new IllegalArgumentException("every team.url must have the same path.");
        }
        return node;
    }

    private static String validName(String value) {
        if (value.length() > MAX_NAME_LENGTH || value.codePoints().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "team.name is one line of at most %d characters.".formatted(MAX_NAME_LENGTH));
        }
        return value;
    }

    private static String validIndex(String value) {
        if (!value.matches("(?i)[a-z\\d][\\w.-]{0,199}")) {
            throw new IllegalArgumentException(
                    "team.index starts with a letter or a digit, and has only those and . - _");
        }
        return value.toLowerCase(Locale.ROOT);
    }

    private static Content content(String value) {
        return Stream.of(Content.values())
                .filter(content -> content.label().equalsIgnoreCase(value.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "team.include is thinking, injected or tool_output, not '%s'. Repeat the setting for several."
                                .formatted(value)));
    }

    private static <T> List<T> plus(List<T> values, T value) {
        return Stream.concat(values.stream(), Stream.of(value)).distinct().toList();
    }
}
