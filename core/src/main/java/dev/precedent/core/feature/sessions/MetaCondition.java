package dev.precedent.core.feature.sessions;

import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code --meta} condition on a session's original records: {@code TYPE[INDEX].PATH=VALUE}.
 *
 * @param index which record of the type, counted from the end if negative; null for any
 */
public record MetaCondition(String type, @Nullable Integer index, List<String> path, String value) {
    public static MetaCondition parse(String text) {
        Matcher parts = Pattern.compile(
                        "(?s)([^=\\[\\]]+?)\\[(-?\\d{1,9})]\\.([^=]+)=(.*)|([^=\\[\\].]+)\\.([^=]+)=(.*)")
                .matcher(text);
        if (!parts.matches()) {
            throw PrecedentException.usage(
                    "'%s' is not a condition. Write TYPE.PATH=VALUE or TYPE[INDEX].PATH=VALUE, as in wake[-1].meta.by=ci."
                            .formatted(text));
        }
        boolean indexed = parts.group(1) != null;
        return new MetaCondition(
                parts.group(indexed ? 1 : 5),
                indexed ? Integer.valueOf(parts.group(2)) : null,
                FieldPaths.steps(parts.group(indexed ? 3 : 6)),
                parts.group(indexed ? 4 : 7));
    }

    boolean matches(SessionRecords records, Redactor redactor) throws IOException {
        List<Boolean> results = new ArrayList<>();
        records.forEach(type, (record, line) -> {
            List<String> rest = pathWithin(record.text("type"));
            if (rest != null) {
                results.add(matchesPath(record, rest) && !isMasked(line, redactor));
            }
        });
        if (index == null) {
            return results.contains(true);
        }
        int at = index < 0 ? results.size() + index : index;
        return at >= 0 && at < results.size() && results.get(at);
    }

    /** A condition must not match a redacted value, or it could be used to guess a secret. */
    private boolean isMasked(String line, Redactor redactor) {
        String named = path.getLast() + "=" + value;
        String written = Json.of(value).toString();
        int at = line.indexOf(written);
        return !redactor.masks(named, new Span(0, named.length())).isEmpty()
                || (at >= 0
                        && !redactor.masks(line, new Span(at, at + written.length()))
                                .isEmpty());
    }

    /** The path in a record of this type; null for another type. A type may have dots: {@code session.start}. */
    private @Nullable List<String> pathWithin(String recordType) {
        String name = type;
        for (int used = 0; used < (index == null ? path.size() : 1); name += "." + path.get(used++)) {
            if (name.equals(recordType)) {
                return path.subList(used, path.size());
            }
        }
        return null;
    }

    /** In an array, a number selects an item; otherwise any item may match. */
    private boolean matchesPath(Json json, List<String> rest) {
        if (json.isArray() && (rest.isEmpty() || !FieldPaths.isIndex(rest.getFirst()))) {
            return json.items().stream().anyMatch(item -> matchesPath(item, rest));
        }
        return rest.isEmpty()
                ? json.exists() && !json.isObject() && json.text().equals(value)
                : matchesPath(FieldPaths.child(json, rest.getFirst()), rest.subList(1, rest.size()));
    }
}
