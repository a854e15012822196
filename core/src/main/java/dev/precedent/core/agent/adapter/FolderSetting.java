package dev.precedent.core.agent.adapter;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads a setting that moves an agent's folder, from a JSON file that may have comments and trailing commas. */
public final class FolderSetting {
    private static final JsonFactory LENIENT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private FolderSetting() {}

    /** Finds the setting at any depth. Empty if it is not set, or {@link #parse} rejects it. */
    public static Optional<Path> read(Path settings, String name, Home home) {
        try {
            return parse(settings.toFile().isFile() ? value(settings, name) : "", home);
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Empty unless the value is a valid path that is absolute or starts with {@code ~/}. */
    public static Optional<Path> parse(String value, Home home) {
        try {
            return value.startsWith("~/")
                    ? Optional.of(home.folder().resolve(value.substring(2)))
                    : Optional.of(Path.of(value)).filter(Path::isAbsolute);
        } catch (InvalidPathException invalid) {
            return Optional.empty();
        }
    }

    private static String value(Path settings, String name) throws IOException {
        try (JsonParser parser = LENIENT.createParser(Files.readAllBytes(settings))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING && name.equals(parser.currentName())) {
                    return parser.getText();
                }
            }
            return "";
        }
    }
}
