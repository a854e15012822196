package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.ToolKind;
import java.util.regex.Pattern;

/** Recognises calls that did nothing. */
final class Attempts {
    /** How agents report that the user, a rule or a hook stopped a call. */
    private static final Pattern BLOCKED = Pattern.compile(
            "(?i)\\W*(?:Error: )?(?:The user (?:refused|rejected)|tool_use_error>|Permission (?:to use|for this|denied(?::| and could not))|Claude requested permissions"
                    + "|PreToolUse:|Hook PreToolUse|Denied by|Blocked\\b|This command requires approval|Operation cancelled] Reason: User|Tool execution (?:was )?(?:denied|blocked)"
                    + "|(?:exec command |patch )?rejected|exec_command failed.*Rejected|Automatic approval review|.{0,80}auto mode cannot)");

    private Attempts() {}

    /** Whether a call was stopped before it ran. */
    static boolean wasBlocked(Step step) {
        return step.entry().outcome() != Outcome.OK
                && BLOCKED.matcher(step.output()).lookingAt();
    }

    /** Whether a call was blocked, or was an edit that changed no file. A shell command that failed may have run in part. */
    static boolean hadNoEffect(Step step) {
        return wasBlocked(step)
                || step.call()
                        .filter(tool -> tool.outcome() == Outcome.ERROR
                                && tool.is(ToolKind.EDIT)
                                && tool.commands().isEmpty()
                                && tool.edited().isEmpty())
                        .isPresent();
    }
}
