package dev.precedent.core.text.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable JSON value. JSON's {@code null} and an absent field are the same: {@link #MISSING}. */
public final class Json {
    public static final Json MISSING = new Json(null);

    /** A String, a Number, a Boolean, a Json[] or a Fields. */
    private final @Nullable Object value;

    /** Records have few fields, and searching an array is faster than building a map. */
    private static final class Fields {
        final String[] names;
        final Json[] values;

        Fields(String[] names, Json[] values) {
            this.names = names;
            this.values = values;
        }
    }

    private Json(@Nullable Object value) {
        this.value = value;
    }

    public static Json of(String text) {
        return new Json(text);
    }

    public static Json of(Number number) {
        return new Json(number);
    }

    public static Json of(boolean flag) {
        return new Json(flag);
    }

    public static Json array(List<Json> items) {
        return new Json(items.toArray(new Json[0]));
    }

    public static Json object(Map<String, Json> fields) {
        return object(fields.keySet().toArray(new String[0]), fields.values().toArray(new Json[0]));
    }

    static Json object(String[] names, Json[] values) {
        return new Json(new Fields(names, values));
    }

    public Json get(String name) {
        if (value instanceof Fields fields) {
            for (int i = fields.names.length - 1; i >= 0; i--) {
                if (fields.names[i].equals(name)) {
                    return fields.values[i];
                }
            }
        }
        return MISSING;
    }

    /** Follows a path of field names. */
    public Json get(String first, String... more) {
        Json json = get(first);
        for (String name : more) {
            json = json.get(name);
        }
        return json;
    }

    /** The first of these fields that is present and not an empty string. */
    public Json any(String... names) {
        for (String name : names) {
            if (get(name).exists() && !get(name).is("")) {
                return get(name);
            }
        }
        return MISSING;
    }

    /** A copy of this object with one field set. */
    public Json with(String name, Json field) {
        Map<String, Json> fields = fields();
        fields.put(name, field);
        return object(fields);
    }

    /** A copy of this object with only these fields. */
    public Json only(String... names) {
        Map<String, Json> fields = fields();
        fields.keySet().retainAll(List.of(names));
        return object(fields);
    }

    /** A copy of this object without these fields. Any other value is returned as it is. */
    public Json without(String... names) {
        Map<String, Json> fields = fields();
        fields.keySet().removeAll(List.of(names));
        return isObject() ? object(fields) : this;
    }

    /** The object or array that this string holds as JSON; otherwise this value. */
    public Json decoded() {
        return isString() ? JsonReader.parse(text()).orElse(this) : this;
    }

    public Json or(Json other) {
        return exists() ? this : other;
    }

    public boolean exists() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Fields;
    }

    public boolean isArray() {
        return value instanceof Json[];
    }

    public boolean isString() {
        return value instanceof String;
    }

    public boolean isNumber() {
        return value instanceof Number;
    }

    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    public boolean isFalse() {
        return value instanceof Boolean flag && !flag;
    }

    public boolean is(String text) {
        return text.equals(value);
    }

    /** A string, number or boolean as text; empty for anything else. */
    public String text() {
        return value == null || isObject() || isArray() ? "" : value.toString();
    }

    public String text(String name) {
        return get(name).text();
    }

    public long number() {
        return value instanceof Number number ? number.longValue() : 0;
    }

    public double decimal() {
        return value instanceof Number number ? number.doubleValue() : 0;
    }

    public long number(String name) {
        return get(name).number();
    }

    public List<Json> items() {
        return value instanceof Json[] items ? Collections.unmodifiableList(Arrays.asList(items)) : List.of();
    }

    /** Returns a new map of the fields, in their original order. */
    public Map<String, Json> fields() {
        Map<String, Json> result = new LinkedHashMap<>();
        if (value instanceof Fields fields) {
            for (int i = 0; i < fields.names.length; i++) {
                result.put(fields.names[i], fields.values[i]);
            }
        }
        return result;
    }

    /** Compact JSON, on one line. */
    @Override
    public String toString() {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JsonReader.FACTORY.createGenerator(text)) {
            write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void write(JsonGenerator out) throws IOException {
        switch (value) {
            case null -> out.writeNull();
            case Json[] items -> {
                out.writeStartArray();
                for (Json item : items) {
                    item.write(out);
                }
                out.writeEndArray();
            }
            case Fields fields -> {
                out.writeStartObject();
                for (int i = 0; i < fields.names.length; i++) {
                    out.writeFieldName(fields.names[i]);
                    fields.values[i].write(out);
                }
                out.writeEndObject();
            }
            case String text -> out.writeString(text);
            default -> out.writeRawValue(value.toString());
        }
    }
}
