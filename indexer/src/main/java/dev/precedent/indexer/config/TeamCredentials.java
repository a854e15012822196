package dev.precedent.indexer.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.model.PrecedentException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the team's cluster is given as proof of who asks. Each value is empty if its variable is not set. */
public record TeamCredentials(String user, String password, String token) {
    private static final String USER = "PRECEDENT_TEAM_USER";
    private static final String PASSWORD = "PRECEDENT_TEAM_PASSWORD";
    private static final String TOKEN = "PRECEDENT_TEAM_TOKEN";

    public static final List<String> VARIABLES = List.of(USER, PASSWORD, TOKEN);

    public static TeamCredentials of(Map<String, String> environment) {
        return new TeamCredentials(
                environment.getOrDefault(USER, "").strip(),
                environment.getOrDefault(PASSWORD, ""),
                environment.getOrDefault(TOKEN, "").strip());
    }

    /** The value of the {@code Authorization} header; empty if no variable is set. */
    public Optional<String> header() {
        if (user.isEmpty() != password.isEmpty() || (!user.isEmpty() && !token.isEmpty())) {
            throw mistake("Set either %s and %s, or %s.".formatted(USER, PASSWORD, TOKEN));
        }
        if (!token.matches("[!-~]*")) {
            throw mistake(TOKEN + " must be the token alone, with no space or line break.");
        }
        if (!token.isEmpty()) {
            return Optional.of("Bearer " + token);
        }
        return user.isEmpty() ? Optional.empty() : Optional.of("Basic " + encoded());
    }

    /** For text from the cluster, which may repeat what it was sent. */
    public String removeFrom(String text) {
        String safe = text;
        for (String secret : List.of(user.isEmpty() ? "" : encoded(), password, token)) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "[redacted]");
        }
        return safe;
    }

    private String encoded() {
        return Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    private static PrecedentException mistake(String message) {
        return new PrecedentException(PrecedentException.Kind.CONFIGURATION, message);
    }

    @Override
    public String toString() {
        return "[redacted]";
    }
}
