package dev.precedent.core.model;

/** Counts the records and entries of a source or a session. */
public record Counts(
        long records,
        long entries,
        long unparsed,
        long prompts,
        long replies,
        long calls,
        long commands,
        long edits,
        long failures) {

    public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public static Counts ofRecords(long records) {
        return new Counts(records, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    public static Counts of(Entry entry) {
        if (entry.superseded()) {
            return ZERO;
        }
        Role role = entry.role();
        ToolUse call = role == Role.TOOL_CALL ? entry.tool() : null;
        return new Counts(
                0,
                1,
                count(role == Role.UNPARSED),
                count(role == Role.USER),
                count(role == Role.ASSISTANT),
                count(call != null),
                count(call != null && call.is(ToolKind.SHELL)),
                count(call != null && !call.edited().isEmpty()),
                count(call != null && call.outcome() == Outcome.ERROR));
    }

    public long messages() {
        return prompts + replies;
    }

    public Counts plus(Counts other) {
        return add(other, 1);
    }

    public Counts minus(Counts other) {
        return add(other, -1);
    }

    private Counts add(Counts other, int sign) {
        return new Counts(
                records + sign * other.records,
                entries + sign * other.entries,
                unparsed + sign * other.unparsed,
                prompts + sign * other.prompts,
                replies + sign * other.replies,
                calls + sign * other.calls,
                commands + sign * other.commands,
                edits + sign * other.edits,
                failures + sign * other.failures);
    }

    private static int count(boolean condition) {
        return condition ? 1 : 0;
    }
}
