package dev.precedent.core.price;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reduces the ways in which agents and gateways spell a model. It removes only what cannot name another model. */
final class ModelName {
    /** A path such as {@code openrouter/anthropic/}, then Bedrock's region and vendor, as in {@code us.anthropic.}. */
    private static final Pattern PROVIDER = Pattern.compile("^(?:.*/)?(?:(?:[a-z-]+\\.)?(?:anthropic|openai)\\.)?");

    /** Claude Code's {@code [1m]}, Vertex's {@code @default} and Bedrock's {@code -v1:0}. */
    private static final Pattern DEPLOYMENT = Pattern.compile("(?:-v\\d:\\d|@default|@latest)?(?:\\[1m])?$");

    private static final Pattern DATE = Pattern.compile("-(?:20\\d{6}|20\\d\\d-\\d\\d-\\d\\d|latest)$");

    /** Claude's version may come before its family, and gateways add options that leave the price as it is. */
    private static final Pattern CLAUDE = Pattern.compile(
            "claude-(?:(?<family>[a-z]+)-(?<version>\\d(?:-\\d)?)|(?<leadingVersion>\\d(?:-\\d)?)-(?<trailingFamily>[a-z]+))"
                    + "(?:-(?:20\\d{6}|v\\d|1m|thinking|latest))*");

    private ModelName() {}

    /** The form in which names are compared. */
    static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('.', '-').replace('@', '-');
    }

    /** The keys under which a recorded name may be priced, the most exact first. */
    static List<String> keys(String recorded) {
        String withoutProvider =
                PROVIDER.matcher(recorded.strip().toLowerCase(Locale.ROOT)).replaceFirst("");
        String model = key(DEPLOYMENT.matcher(withoutProvider).replaceFirst(""));
        return List.of(key(recorded), model, withoutRelease(model));
    }

    private static String withoutRelease(String model) {
        Matcher claude = CLAUDE.matcher(model);
        if (!claude.matches()) {
            return DATE.matcher(model).replaceFirst("");
        }
        String family = requireNonNullElse(claude.group("family"), claude.group("trailingFamily"));
        String version = requireNonNullElse(claude.group("version"), claude.group("leadingVersion"));
        return "claude-" + family + "-" + version.replace("-0", "");
    }
}
