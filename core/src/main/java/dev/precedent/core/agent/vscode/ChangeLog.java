package dev.precedent.core.agent.vscode;

import dev.precedent.core.text.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Replays a log of changes to one JSON object. */
final class ChangeLog {
    private ChangeLog() {}

    /** @param unknown receives the lines that cannot be applied */
    static Json replay(List<Json> changes, Consumer<Json> unknown) {
        Json state = Json.MISSING;
        for (Json change : changes) {
            List<Json> path = change.get("k").items();
            Json value = change.get("v");
            Optional<Json> next = switch (change.text("kind")) {
                case "0" -> Optional.of(value);
                case "1" -> update(state, path, old -> value);
                case "2" ->
                    update(
                            state,
                            path,
                            old -> Json.array(Stream.concat(
                                            old.items().stream()
                                                    .limit(
                                                            change.get("i").exists()
                                                                    ? Math.max(0, change.number("i"))
                                                                    : Long.MAX_VALUE),
                                            value.items().stream())
                                    .toList()));
                case "3" -> update(state, path, old -> Json.MISSING);
                default -> Optional.empty();
            };
            if (next.isEmpty()) {
                unknown.accept(change);
            }
            state = next.orElse(state);
        }
        return state;
    }

    /** Empty if the path leads past the end of an array. */
    private static Optional<Json> update(Json json, List<Json> path, UnaryOperator<Json> change) {
        if (path.isEmpty()) {
            return Optional.of(change.apply(json));
        }
        Json key = path.getFirst();
        List<Json> rest = path.subList(1, path.size());
        if (!key.isNumber()) {
            return update(json.get(key.text()), rest, change).map(child -> json.with(key.text(), child));
        }
        List<Json> items = new ArrayList<>(json.items());
        if (key.number() == items.size()) {
            items.add(Json.MISSING);
        }
        if (key.number() < 0 || key.number() >= items.size()) {
            return Optional.empty();
        }
        return update(items.get((int) key.number()), rest, change).map(child -> {
            items.set((int) key.number(), child);
            return Json.array(items);
        });
    }
}
