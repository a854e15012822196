package dev.precedent.core.feature.search;

import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds context from a hit's exchange, so that the user can often do without a {@code read}. */
record HitContext(History history, ExchangeFinder exchanges, PassageCutter cutter, ReversalFinder reversals) {
    /** The lengths of the parts in characters, for the best hit. */
    private static final int MAIN_LENGTH = 1100;

    private static final int TOOL_LENGTH = 500;
    private static final int CONTEXT_LENGTH = 200;
    private static final int REVERSAL_LENGTH = 300;
    private static final int PROMPT_LENGTH = 120;

    /**
     * The hit and its context, in the order in which they were written.
     *
     * @param row the member of the group that is shown
     * @param scale the factor for the lengths; 1 for the best hit
     */
    List<Hit.Part> around(EntryRow row, HitGroup group, double scale) throws IOException {
        Optional<EntryRow> hit = Optional.of(row);
        List<Hit.Part> parts = new ArrayList<>();
        if (row.role() == Role.USER) {
            Optional<EntryRow> reply = exchanges.finalReply(row);
            int promptLength = reply.isEmpty()
                    ? MAIN_LENGTH
                    : Math.min(TOOL_LENGTH, history.entries().load(row).text().length());
            add(parts, Hit.Relation.HIT, hit, Math.max(promptLength * scale, Math.min(promptLength, CONTEXT_LENGTH)));
            add(parts, Hit.Relation.REPLY, reply, Math.max(CONTEXT_LENGTH, MAIN_LENGTH - promptLength) * scale);
        } else if (row.role() == Role.TOOL_CALL) {
            add(parts, Hit.Relation.PROMPT, exchanges.prompt(row), PROMPT_LENGTH * scale);
            parts.removeIf(HitContext::hasNoMatch);
            add(parts, Hit.Relation.HIT, hit, (row.isCommand() ? TOOL_LENGTH : MAIN_LENGTH) * scale);
            add(
                    parts,
                    Hit.Relation.RESULT,
                    exchanges.partner(row).filter(result -> row.isCommand() || result.failed()),
                    CONTEXT_LENGTH * scale);
        } else if (row.role() == Role.TOOL_RESULT) {
            add(parts, Hit.Relation.CALL, exchanges.partner(row), CONTEXT_LENGTH * scale);
            add(parts, Hit.Relation.HIT, hit, TOOL_LENGTH * scale);
            add(parts, Hit.Relation.REPLY, exchanges.nextReply(row), CONTEXT_LENGTH * scale);
            // After a failure, the next reply tends to give the cause and the last one the fix.
            if (row.failed() && !exchanges.finalReply(row).equals(exchanges.nextReply(row))) {
                add(parts, Hit.Relation.REPLY, exchanges.finalReply(row), CONTEXT_LENGTH * scale);
            }
        } else {
            add(parts, Hit.Relation.PROMPT, exchanges.prompt(row), PROMPT_LENGTH * scale);
            add(parts, Hit.Relation.HIT, hit, MAIN_LENGTH * scale);
            int room = MAIN_LENGTH - parts.getLast().excerpt().text().length();
            add(
                    parts,
                    Hit.Relation.REPLY,
                    exchanges.finalReply(row),
                    Math.max(CONTEXT_LENGTH, room - CONTEXT_LENGTH) * scale);
        }
        Optional<EntryRow> later = reversals.after(row, group);
        add(
                parts,
                Hit.Relation.RESPONSE,
                shortFollowUp(row).filter(next -> !later.equals(Optional.of(next))),
                PROMPT_LENGTH);
        add(parts, Hit.Relation.LATER, later, REVERSAL_LENGTH);
        return parts;
    }

    private Optional<EntryRow> shortFollowUp(EntryRow row) throws IOException {
        boolean endsExchange =
                row.role() == Role.ASSISTANT && exchanges.nextReply(row).isEmpty();
        Optional<EntryRow> next = endsExchange ? exchanges.nextPrompt(row) : Optional.empty();
        return next.isPresent() && history.entries().load(next.get()).text().length() <= PROMPT_LENGTH
                ? next
                : Optional.empty();
    }

    private static boolean hasNoMatch(Hit.Part part) {
        return part.excerpt().fragments().stream()
                .allMatch(fragment -> fragment.marks().isEmpty());
    }

    private void add(List<Hit.Part> parts, Hit.Relation relation, Optional<EntryRow> row, double length)
            throws IOException {
        if (row.isPresent()) {
            PassageCutter.Matched matched = cutter.match(history.entries().load(row.get()));
            parts.add(new Hit.Part(relation, cutter.full(matched, (int) length)));
        }
    }
}
