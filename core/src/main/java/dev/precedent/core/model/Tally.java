package dev.precedent.core.model;

/** Counts of what happened in a source or a session. */
public record Tally(
        long records,
        long entries,
        long unparsed,
        long prompts,
        long replies,
        long calls,
        long commands,
        long edits,
        long failures) {

    public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public static Tally ofRecords(long records) {
        return new Tally(records, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** What one entry adds. */
    public static Tally of(Entry entry) {
        if (entry.superseded()) {
            return ZERO;
        }
        Role role = entry.role();
        ToolUse call = role == Role.TOOL_CALL ? entry.tool() : null;
        return new Tally(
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

    public Tally plus(Tally other) {
        return add(other, 1);
    }

    public Tally minus(Tally other) {
        return add(other, -1);
    }

    private Tally add(Tally other, int sign) {
        return new Tally(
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

    private static int count(boolean holds) {
        return holds ? 1 : 0;
    }
}
