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
 * Pairs a session's messages in the old tables with their copies in the new. OpenCode 2 copies them once, and after
 * that either generation may add messages that the other lacks.
 */
final class Migration {
    private final List<Json> older;

    /** The id of each copy, by its original's. */
    private final Map<String, String> copies = new HashMap<>();

    private final Set<String> copyIds;

    Migration(List<Json> older, List<Json> parts, List<Json> newer) {
        this.older = older;
        Set<String> olderIds = older.stream().map(message -> message.text("id")).collect(toSet());
        newer.stream()
                .map(message -> message.text("id"))
                .filter(olderIds::contains)
                .forEach(id -> copies.put(id, id));
        if (!older.isEmpty() && !newer.isEmpty()) {
            pairByContent(
                    parts,
                    newer.stream()
                            .filter(message -> !olderIds.contains(message.text("id")))
                            .toList());
        }
        copyIds = new HashSet<>(copies.values());
    }

    /** Versions that wrote to both tables at once gave each its own ids. */
    private void pairByContent(List<Json> parts, List<Json> unpaired) {
        Map<String, List<Json>> contents = parts.stream()
                .collect(groupingBy(
                        part -> part.text("message_id"), mapping(part -> part.get("data"), Collectors.toList())));
        Map<String, Deque<String>> originals = new HashMap<>();
        for (Json message : older) {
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

    boolean isCopy(Json newer) {
        return copyIds.contains(newer.text("id"));
    }

    /**
     * The old messages whose copies are undone, or were deleted by a revert. That deletes a prompt and all after it.
     *
     * @param migratedAt later messages were never copied; 0 if it is not known
     */
    Set<String> undoneAmongOlder(Set<String> undoneCopies, long migratedAt) {
        Set<String> undone = new HashSet<>();
        copies.forEach((original, copy) -> {
            if (undoneCopies.contains(copy)) {
                undone.add(original);
            }
        });
        List<Json> deleted = older.reversed().stream()
                .filter(message -> message.number("time_created") < migratedAt)
                .takeWhile(message -> !copies.containsKey(message.text("id")))
                .toList();
        deleted.reversed().stream()
                .dropWhile(message -> !message.get("data").get("role").is("user"))
                .forEach(message -> undone.add(message.text("id")));
        return undone;
    }
}
