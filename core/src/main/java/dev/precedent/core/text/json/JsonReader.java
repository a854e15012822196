package dev.precedent.core.text.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.precedent.core.model.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses bytes into {@link Json}. Not thread-safe. */
public final class JsonReader {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNestingDepth(Limits.NESTING)
                    .build())
            .build();

    /** The position of a string of at least this length is recorded. */
    public static final int LONG_STRING = 128;

    /** A string value and its byte range in the input, quotes included. */
    public record LongString(String text, int start, int size) {}

    private final List<LongString> longStrings = new ArrayList<>();
    private int begin;
    private int end;

    // A stack of the fields of all objects that are still open.
    private String[] names = new String[64];
    private Json[] values = new Json[64];
    private int top;

    /** Parses one object or array, ignoring a byte order mark. Empty if the text is anything else. */
    public static Optional<Json> parse(String text) {
        byte[] bytes =
                (text.startsWith("\uFEFF") ? text.substring(1) : text).strip().getBytes(UTF_8);
        JsonReader reader = new JsonReader();
        Json json = reader.first(bytes, 0, bytes.length, SkippedFields.NONE);
        return reader.end() == bytes.length ? Optional.ofNullable(json) : Optional.empty();
    }

    /** Parses the object or array that starts at {@code from}; null if there is no valid one. */
    public @Nullable Json first(byte[] bytes, int from, int to, SkippedFields skipped) {
        top = 0;
        begin = from;
        longStrings.clear();
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            JsonToken token = parser.nextToken();
            if (token == null || !token.isStructStart()) {
                return null;
            }
            Json json = value(parser, token, skipped);
            end = from + (int) parser.currentLocation().getByteOffset();
            return json;
        } catch (IOException malformed) {
            return null;
        }
    }

    /** Parses the value at the parser's current token. */
    Json current(JsonParser parser) throws IOException {
        longStrings.clear();
        return value(parser, parser.currentToken(), SkippedFields.NONE);
    }

    /** The offset after the last value parsed. */
    public int end() {
        return end;
    }

    /** The long strings of the last value parsed. The list is reused. */
    public List<LongString> longStrings() {
        return longStrings;
    }

    /** Decodes the bytes of a {@link LongString}. */
    public static String string(byte[] encoded) throws IOException {
        try (JsonParser parser = FACTORY.createParser(encoded)) {
            parser.nextToken();
            return parser.getText();
        }
    }

    private String string(JsonParser parser) throws IOException {
        String text = parser.getText();
        if (text.length() >= LONG_STRING) {
            int start = (int) parser.currentTokenLocation().getByteOffset();
            longStrings.add(new LongString(
                    text, begin + start, (int) parser.currentLocation().getByteOffset() - start));
        }
        return text;
    }

    private Json value(JsonParser parser, JsonToken token, SkippedFields skipped) throws IOException {
        return switch (token) {
            case START_OBJECT -> object(parser, skipped);
            case START_ARRAY -> array(parser, skipped);
            case VALUE_STRING -> Json.of(string(parser));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Json.of(parser.getNumberValueExact());
            case VALUE_TRUE, VALUE_FALSE -> Json.of(token == JsonToken.VALUE_TRUE);
            default -> Json.MISSING;
        };
    }

    private Json object(JsonParser parser, SkippedFields skipped) throws IOException {
        int first = top;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            SkippedFields inner = skipped.child(name);
            if (inner.equals(SkippedFields.ALL)) {
                parser.skipChildren();
            } else {
                push(name, value(parser, token, inner));
            }
        }
        Json json = Json.object(Arrays.copyOfRange(names, first, top), Arrays.copyOfRange(values, first, top));
        top = first;
        return json;
    }

    private Json array(JsonParser parser, SkippedFields skipped) throws IOException {
        List<Json> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, skipped));
        }
        return Json.array(items);
    }

    private void push(String name, Json value) {
        if (top == names.length) {
            names = Arrays.copyOf(names, top * 2);
            values = Arrays.copyOf(values, top * 2);
        }
        names[top] = name;
        values[top++] = value;
    }
}
