package dev.precedent.cli.render;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Unicode;
import java.util.ArrayList;
import java.util.List;

/** Names a step and sums it up, in plain text that the caller must escape. */
public final class StepText {
    private static final int SUMMARY_LENGTH = 110;

    private StepText() {}

    /** Its tool or its role. */
    public static String name(Step step) {
        Entry entry = step.entry();
        ToolUse tool = entry.tool();
        String name = tool == null || tool.name().isEmpty()
                ? entry.role().label().replace('_', ' ')
                : tool.name() + (entry.role() == Role.TOOL_RESULT ? " result" : "");
        return name + (entry.role() == Role.SUMMARY && entry.subtype() != null ? " (" + entry.subtype() + ")" : "");
    }

    /** What a reader should know before relying on it. */
    public static List<String> caveats(Step step, boolean abandoned) {
        List<String> caveats = new ArrayList<>();
        if (step.entry().metadata().delegated()) {
            caveats.add("subagent");
        }
        if (step.entry().superseded()) {
            caveats.add("changed later");
        }
        if (abandoned) {
            caveats.add("undone");
        }
        return caveats;
    }

    /** One line: its commands, its files, or the start of its text. */
    public static String summary(Step step) {
        List<String> subjects = step.commandLines().isEmpty()
                ? step.files().stream().map(RecordedPaths::lastName).toList()
                : step.commandLines();
        return Unicode.abbreviate(
                subjects.isEmpty() ? step.entry().text() : String.join("; ", subjects), SUMMARY_LENGTH);
    }

    public static boolean isFolded(Step step) {
        return !step.role().isConversation();
    }
}
