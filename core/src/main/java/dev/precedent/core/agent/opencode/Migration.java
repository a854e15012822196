package dev.precedent.core.agent.opencode;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.text.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Pairs a session's OpenCode 1 messages with their OpenCode 2 copies. They are copied once; after that, either version
 * may add messages that the other lacks.
 */
final class Migration {
    private final List<Json> v1;

    /** Maps an original's id to its copy's. */
    private final Map<String, String> copies = new HashMap<>();

    private final Set<String> copyIds;

    Migration(List<Json> v1, List<Json> parts, List<Json> v2) {
        this.v1 = v1;
        Set<String> v1Ids = v1.stream().map(message -> message.text("id")).collect(toSet());
        v2.stream().map(message -> message.text("id")).filter(v1Ids::contains).forEach(id -> copies.put(id, id));
        if (!v1.isEmpty() && !v2.isEmpty()) {
            pairByContent(
                    parts,
                    v2.stream()
                            .filter(message -> !v1Ids.contains(message.text("id")))
                            .toList());
        }
        copyIds = new HashSet<>(copies.values());
    }

    /** Versions that wrote to both tables at once used different ids in each. */
    private void pairByContent(List<Json> parts, List<Json> unpaired) {
        Map<String, List<Json>> contents = parts.stream()
                .collect(groupingBy(
                        part -> part.text("message_id"), mapping(part -> part.get("data"), Collectors.toList())));
        Map<String, Deque<String>> originals = new HashMap<>();
        for (Json message : v1) {
            String id = message.text("id");
            if (!copies.containsKey(id)) {
                originals
                        .computeIfAbsent(
                                message.get("data").text("role") + " " + content(contents.getOrDefault(id, List.of())),
                                key -> new ArrayDeque<>())
                        .add(id);
            }
        }
        for (Json message : unpaired) {
            String content = message.get("data").text("text")
                    + content(message.get("data").get("content").items());
            String original = originals
                    .getOrDefault(message.text("type") + " " + content, new ArrayDeque<>())
                    .poll();
            if (original != null && !content.isEmpty()) {
                copies.put(original, message.text("id"));
            }
        }
    }

    private static String content(List<Json> parts) {
        return parts.stream()
                .filter(part -> !part.get("synthetic").isTrue())
                .map(part -> part.get("type").is("tool")
                        ? part.get("callID").or(part.get("id")).text()
                        : part.get("type").is("text") ? part.text("text") : "")
                .collect(joining());
    }

    boolean isCopy(Json v2) {
        return copyIds.contains(v2.text("id"));
    }

    /**
     * The version 1 messages whose copies were undone or deleted. A revert deletes a prompt and all after it.
     *
     * @param migratedAt later messages were never copied; 0 if unknown
     */
    Set<String> undoneInV1(Set<String> undoneCopies, long migratedAt) {
        Set<String> undone = new HashSet<>();
        copies.forEach((original, copy) -> {
            if (undoneCopies.contains(copy)) {
                undone.add(original);
            }
        });
        List<Json> deleted = v1.reversed().stream()
                .filter(message -> message.number("time_created") < migratedAt)
                .takeWhile(message -> !copies.containsKey(message.text("id")))
                .toList();
        deleted.reversed().stream()
                .dropWhile(message -> !message.get("data").get("role").is("user"))
                .forEach(message -> undone.add(message.text("id")));
        return undone;
    }
}
