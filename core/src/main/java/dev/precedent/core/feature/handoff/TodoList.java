package dev.precedent.core.feature.handoff;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.activity.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The last state of an agent's to-do list.
 *
 * @param at the index of the step that last changed it
 */
record TodoList(int at, List<Item> items) {

    private static final Pattern TOOL =
            Pattern.compile("(?i)todo_?write|write_todos|update_plan|update_todo|TaskCreate|TaskUpdate");

    /** A field is on a line of its own, but for Codex, which joins the items or writes them in a script. */
    private static final Pattern TEXT = Pattern.compile(
            "(?m)\\b(?:content|description|step)\"?:(?: ?[\"'`](.*?)[\"'`](?=\\s*[,}])| (.+?)(?= status: \\w+$|$))");

    private static final Pattern STATUS =
            Pattern.compile("\\bstatus\"?: ?[\"'`]?(pending|in_progress|completed|cancelled|blocked|deleted)\\b");
    private static final Pattern CHECKBOX = Pattern.compile("[-*] \\[([ xX])\\] (.+)");
    private static final Pattern CREATED_TASK = Pattern.compile("Task #(\\S+) created successfully: (.+)");
    private static final Pattern TASK_ID = Pattern.compile("(?m)^taskId: (\\S+)$");
    private static final Pattern SUBJECT = Pattern.compile("(?m)^subject: (.+)");

    /** The text is not redacted. */
    record Item(String text, String status) {
        boolean isOpen() {
            return Set.of("pending", "in_progress", "blocked").contains(status);
        }
    }

    static TodoList in(List<Step> steps) {
        Map<String, Item> byId = new LinkedHashMap<>();
        int at = -1;
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);

            if (isChangedBy(step) && !step.failed()) {
                apply(step, byId);
                at = index;
            }
        }
        return new TodoList(
                at,
                byId.values().stream()
                        .filter(item -> !item.status().equals("deleted"))
                        .toList());
    }

    static boolean isChangedBy(Step step) {
        return step.calls(TOOL)
                || step.call()
                        .filter(script -> script.labels().contains("update_plan"))
                        .isPresent();
    }

    /** Claude Code's task tools change one item, and the other tools write the whole list. */
    private static void apply(Step call, Map<String, Item> byId) {
        String arguments = call.entry().text();
        switch (call.call().orElseThrow().name()) {
            case "TaskCreate" ->
                CREATED_TASK
                        .matcher(call.output())
                        .results()
                        .forEach(task -> byId.put(task.group(1), new Item(task.group(2), "pending")));
            case "TaskUpdate" ->
                byId.computeIfPresent(
                        value(TASK_ID, arguments, ""),
                        (id, item) -> new Item(
                                value(SUBJECT, arguments, item.text()), value(STATUS, arguments, item.status())));
            default -> {
                byId.clear();
                parse(arguments.substring(Math.max(0, arguments.indexOf("tools.update_plan("))))
                        .forEach(item -> byId.put(item.text(), item));
            }
        }
    }

    /** Pairs the texts with the statuses, which come before or after them. */
    private static List<Item> parse(String arguments) {
        List<String> texts = TEXT.matcher(arguments)
                .results()
                .map(field -> requireNonNullElse(field.group(1), field.group(2)))
                .toList();
        List<String> statuses =
                STATUS.matcher(arguments).results().map(field -> field.group(1)).toList();
        if (statuses.isEmpty()) {
            return CHECKBOX.matcher(arguments)
                    .results()
                    .map(box -> new Item(box.group(2), box.group(1).isBlank() ? "pending" : "completed"))
                    .toList();
        }
        return IntStream.range(0, Math.min(texts.size(), statuses.size()))
                .mapToObj(index -> new Item(texts.get(index), statuses.get(index)))
                .toList();
    }

    private static String value(Pattern field, String arguments, String fallback) {
        Matcher found = field.matcher(arguments);
        return found.find() ? found.group(1) : fallback;
    }
}
