package dev.precedent.core.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An enum whose constants are spelt in lower case in flags, JSON and the store. */
public interface Labelled {
    String name();

    @JsonValue
    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The constant with this label; the error says what {@code subject} accepts. */
    static <E extends Labelled> E parse(E[] values, String subject, String label) {
        List<String> known = new ArrayList<>();
        for (E value : values) {
            if (value.label().equalsIgnoreCase(label)) {
                return value;
            }
            known.add(value.label());
        }
        throw PrecedentException.usage(
                "'%s' is not a valid %s. Use one of: %s.".formatted(label, subject, String.join(", ", known)));
    }
}
