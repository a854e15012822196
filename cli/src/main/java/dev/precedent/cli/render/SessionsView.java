package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.sessions.SessionsRequest;
import dev.precedent.core.feature.sessions.SessionsResult;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Unicode;

/** Formats the result of {@code sessions}. */
public final class SessionsView {
    private SessionsView() {}

    public static String text(SessionsRequest request, Answer<SessionsResult> answer, Style style) {
        int budget = request.budget().characters(request.givenLimit() != null);
        return switch (answer.value()) {
            case SessionList list ->
                PageFitter.fit(list.sessions().size(), budget, count -> render(list, answer.coverage(), count, style));
            case SessionsResult.One one ->
                SessionDetailView.text(new Answer<>(one.detail(), answer.coverage()), budget, style);
        };
    }

    /** Renders the first {@code count} sessions. The cursor continues after the last of them. */
    private static String render(SessionList list, Coverage coverage, int count, Style style) {
        Table table = new Table();
        for (SessionList.Item item : list.sessions().subList(0, count)) {
            SessionSummary session = item.summary();
            table.row(
                    session.key(),
                    (session.owner() == null ? "" : session.owner() + "  ") + session.agent(),
                    Unicode.abbreviate(session.projectName().orElse("-"), 24),
                    style.dateAndTime(session.ended()),
                    session.messages() + " msg",
                    item.importance().label(),
                    (session.title() == null ? "" : EntryLayout.quoted(session.title())) + tags(item));
        }
        String unlisted = list.unlisted().entrySet().stream()
                .map(kind -> kind.getValue() + " " + kind.getKey().label() + " (--kind "
                        + kind.getKey().label() + ")")
                .collect(joining(", "));
        boolean guessed = list.sessions().stream().limit(count).anyMatch(item -> item.live() == Liveness.RECENT_WRITES);
        return SummaryLine.withTimeout(Amounts.count(list.total(), "session"), list.timedOut())
                + shown(list, count) + (unlisted.isEmpty() ? "" : "; not listed: " + unlisted) + "\n"
                + table
                + (guessed
                        ? "note: [live?] rests on recent writes (the last " + Liveness.RECENT.toMinutes()
                                + " minutes); no process is recorded\n"
                        : "")
                + CoverageView.text(coverage) + "\n"
                + (list.sessions().isEmpty()
                        ? ""
                        : "next: precedent sessions "
                                + list.sessions().getFirst().summary().key() + style.flags()
                                + (style.team() ? " (details)" : " (details, and how to resume)")
                                + list.after(count)
                                        .map(cursor -> " | more: --cursor " + cursor)
                                        .orElse("") + "\n");
    }

    private static String shown(SessionList list, int count) {
        if (list.skipped() > 0) {
            return count == 0
                    ? ", none after this cursor"
                    : ", " + (list.skipped() + 1) + " to " + (list.skipped() + count) + " shown";
        }
        return count < list.total() ? ", " + count + " shown" : "";
    }

    private static String tags(SessionList.Item item) {
        SessionSummary session = item.summary();
        return (item.name() == null ? "" : " [name " + item.name() + "]")
                + (session.kind() == SessionKind.INTERACTIVE
                        ? ""
                        : " [" + session.kind().label() + "]")
                + (session.parent() == null ? "" : " [from " + session.parent() + "]")
                + (session.onDisk() ? "" : " [gone]")
                + (item.live() == null ? "" : item.live() == Liveness.PROCESS ? " [live]" : " [live?]");
    }
}
