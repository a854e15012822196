package dev.precedent.core.feature.sessions;

import dev.precedent.core.text.json.Json;
import java.util.List;

/** Reads paths into JSON, such as {@code wakes[-1].exit_code}. */
public final class FieldPaths {
    private FieldPaths() {}

    /** The names and indexes of a path, in order. */
    public static List<String> steps(String path) {
        return List.of(path.replaceAll("\\[(-?\\d+)]", ".$1").split("\\.", -1));
    }

    static boolean isIndex(String step) {
        return step.matches("-?\\d{1,9}");
    }

    /** The field or array item that a step names; missing if there is none. A negative index counts from the end. */
    public static Json child(Json value, String step) {
        if (!value.isArray() || !isIndex(step)) {
            return value.get(step);
        }
        List<Json> items = value.items();
        int index = Integer.parseInt(step) + (step.startsWith("-") ? items.size() : 0);
        return index >= 0 && index < items.size() ? items.get(index) : Json.MISSING;
    }
}
