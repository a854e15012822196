package dev.precedent.cli.render;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.feature.usage.Cost;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Tokens;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats the details of one session. */
final class SessionDetailView {
    private final Table table = new Table();
    private final SessionDetail detail;
    private final SessionSummary session;
    private final int maxRows;
    private final Style style;

    private SessionDetailView(SessionDetail detail, int maxRows, Style style) {
        this.detail = detail;
        session = detail.item().summary();
        this.maxRows = maxRows;
        this.style = style;
    }

    /** Cuts the lists of children, files and metadata to one maximum length, so that the text fits. */
    static String text(Answer<SessionDetail> answer, int budget, Style style) {
        SessionDetail detail = answer.value();
        int longest = Math.max(
                detail.childSessions().size(),
                Math.max(detail.sources().size(), detail.metadata().size()));
        return PageFitter.fit(
                Math.max(1, longest),
                budget,
                maxRows -> new SessionDetailView(detail, maxRows, style).render(answer.coverage()));
    }

    private String render(Coverage coverage) {
        addIdentity();
        addActivity();
        addLocation();
        rows("metadata", detail.metadata().entrySet().stream().map(field -> field.getKey() + "=" + field.getValue()));
        return style.heading(EntryLayout.heading(session, style)) + "\n" + table + CoverageView.text(coverage) + "\n"
                + "next: precedent read " + session.key() + style.flags() + "\n";
    }

    private void addIdentity() {
        rowIfAny("name", detail.item().name());
        rowIfAny("owner", session.owner());
        table.row("id", session.id() + " (" + session.kind().label() + ")");
        rowIfAny("project", session.project());
        if (!Objects.equals(session.repository(), session.project())) {
            rowIfAny("repository", session.repository());
        }
        joinedRow("branches", detail.branches().stream());
    }

    private void addActivity() {
        Duration duration = detail.duration();
        if (duration != null) {
            String hours = duration.toHours() > 0 ? duration.toHours() + " h " : "";
            table.row(
                    "time",
                    style.dateAndTime(session.started()) + ", for " + hours + duration.toMinutesPart() + " min");
        }
        Liveness live = detail.item().live();
        if (live != null) {
            table.row(
                    "live", live == Liveness.PROCESS ? "its process is running" : "probably: it was written to lately");
        }
        joinedRow("models", detail.models().stream());
        Counts counts = detail.counts();
        table.row(
                "activity",
                detail.item().importance().label() + ": " + Amounts.count(counts.prompts(), "prompt") + ", "
                        + Amounts.count(counts.replies(), "reply") + ", " + Amounts.count(counts.edits(), "edit")
                        + ", " + Amounts.count(counts.commands(), "command") + ", "
                        + Amounts.count(counts.failures(), "failure"));
        joinedRow(
                "tools",
                detail.tools().entrySet().stream()
                        .sorted(comparingInt(tool -> -tool.getValue()))
                        .map(tool -> tool.getKey() + " " + tool.getValue()));
        Tokens tokens = detail.tokens();
        if (tokens != null) {
            table.row(
                    "tokens",
                    tokens.input() + " in, " + tokens.output() + " out, " + tokens.cacheRead() + " cache read, "
                            + tokens.cacheWrite() + " cache write");
        }
        Cost cost = detail.cost();
        joinedRow(
                "cost",
                Stream.concat(
                        dollars(cost.recorded(), "recorded", cost.recordedPartial()),
                        dollars(cost.estimated(), "estimated", cost.estimatedPartial())));
    }

    /** Where the session is among the others and on disk, and how to get back to it. */
    private void addLocation() {
        rows("parent", Optional.ofNullable(detail.parent()).stream().map(parent -> EntryLayout.heading(parent, style)));
        rows("children", detail.childSessions().stream().map(child -> EntryLayout.heading(child, style)));
        rows("files", detail.sources().entrySet().stream().map(source -> source.getKey() + "  " + source.getValue()));
        table.row(
                "on disk",
                session.onDisk() ? (session.owner() == null ? "yes" : "yes, on its owner's") : "no, only in the store");
        rowIfAny("resume", detail.item().resume());
        if (detail.item().folderMissing()) {
            table.row(
                    "",
                    "warning: that folder is gone or on another machine; create it first, or use precedent handoff "
                            + session.key());
        }
    }

    private void rowIfAny(String name, @Nullable String value) {
        if (value != null) {
            table.row(name, value);
        }
    }

    private void joinedRow(String name, Stream<String> values) {
        String text = values.collect(joining(", "));
        if (!text.isEmpty()) {
            table.row(name, text);
        }
    }

    private void rows(String name, Stream<String> values) {
        List<String> all = values.toList();
        for (int i = 0; i < Math.min(maxRows, all.size()); i++) {
            table.row(i == 0 ? name : "", all.get(i));
        }
        if (all.size() > maxRows) {
            table.row("", "and " + (all.size() - maxRows) + " more (--max-chars 0 shows all)");
        }
    }

    private static Stream<String> dollars(@Nullable Double amount, String kind, boolean partial) {
        return amount == null
                ? Stream.empty()
                : Stream.of(Amounts.dollars(amount) + " " + kind + (partial ? " (partial)" : ""));
    }
}
