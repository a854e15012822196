package dev.precedent.cli.render;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.Liveness;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.usage.Cost;
import dev.precedent.core.model.Counts;
import dev.precedent.core.model.Tokens;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats the details of one session. */
final class SessionDetailView {
    private SessionDetailView() {}

    /** Cuts the lists of children, files and metadata to one maximum length, so that the text fits. */
    static String text(Answer<SessionDetail> answer, int budget, Style style) {
        SessionDetail detail = answer.value();
        int longest = Math.max(
                detail.childSessions().size(),
                Math.max(detail.sources().size(), detail.metadata().size()));
        return PageFitter.fit(Math.max(1, longest), budget, rowLimit -> render(answer, rowLimit, style));
    }

    private static String render(Answer<SessionDetail> answer, int maxRows, Style style) {
        SessionDetail detail = answer.value();
        SessionList.Item item = detail.item();
        SessionSummary session = item.summary();
        Counts counts = detail.counts();
        Tokens tokens = detail.tokens();
        Table table = new Table();
        BiConsumer<String, List<String>> rows = (name, values) -> {
            for (int i = 0; i < Math.min(maxRows, values.size()); i++) {
                table.row(i == 0 ? name : "", values.get(i));
            }
            if (values.size() > maxRows) {
                table.row("", "and " + (values.size() - maxRows) + " more (--max-chars 0 shows all)");
            }
        };
        rows.accept("name", Stream.ofNullable(item.name()).toList());
        rows.accept("owner", Stream.ofNullable(session.owner()).toList());
        table.row("id", session.id() + " (" + session.kind().label() + ")");
        rows.accept("project", Stream.ofNullable(session.project()).toList());
        rows.accept(
                "repository",
                Stream.ofNullable(session.repository())
                        .filter(name -> !name.equals(session.project()))
                        .toList());
        rows.accept("branches", joined(detail.branches().stream()));
        rows.accept(
                "time",
                Stream.ofNullable(detail.duration())
                        .map(duration -> style.dateAndTime(session.started()) + ", for "
                                + (duration.toHours() > 0 ? duration.toHours() + " h " : "") + duration.toMinutesPart()
                                + " min")
                        .toList());
        rows.accept(
                "live",
                Stream.ofNullable(item.live())
                        .map(live -> live == Liveness.PROCESS
                                ? "its process is running"
                                : "probably: it was written to lately")
                        .toList());
        rows.accept("models", joined(detail.models().stream()));
        table.row(
                "activity",
                item.importance().label() + ": " + Amounts.count(counts.prompts(), "prompt") + ", "
                        + Amounts.count(counts.replies(), "reply") + ", " + Amounts.count(counts.edits(), "edit") + ", "
                        + Amounts.count(counts.commands(), "command") + ", "
                        + Amounts.count(counts.failures(), "failure"));
        rows.accept(
                "tools",
                joined(detail.tools().entrySet().stream()
                        .sorted(comparingInt(tool -> -tool.getValue()))
                        .map(tool -> tool.getKey() + " " + tool.getValue())));
        if (tokens != null) {
            table.row(
                    "tokens",
                    tokens.input() + " in, " + tokens.output() + " out, " + tokens.cacheRead() + " cache read, "
                            + tokens.cacheWrite() + " cache write");
        }
        Cost cost = detail.cost();
        rows.accept(
                "cost",
                joined(Stream.concat(
                        dollars(cost.recorded(), "recorded", cost.recordedPartial()),
                        dollars(cost.estimated(), "estimated", cost.estimatedPartial()))));
        rows.accept(
                "parent",
                Stream.ofNullable(detail.parent())
                        .map(parent -> EntryLayout.heading(parent, style))
                        .toList());
        rows.accept(
                "children",
                detail.childSessions().stream()
                        .map(child -> EntryLayout.heading(child, style))
                        .toList());
        rows.accept(
                "files",
                detail.sources().entrySet().stream()
                        .map(source -> source.getKey() + "  " + source.getValue())
                        .toList());
        table.row(
                "on disk",
                session.onDisk() ? (session.owner() == null ? "yes" : "yes, on its owner's") : "no, only in the store");
        rows.accept("resume", Stream.ofNullable(item.resume()).toList());
        if (item.folderMissing()) {
            table.row(
                    "",
                    "warning: that folder is gone or on another machine; create it first, or use precedent handoff "
                            + session.key());
        }
        rows.accept(
                "metadata",
                detail.metadata().entrySet().stream()
                        .map(field -> field.getKey() + "=" + field.getValue())
                        .toList());
        return style.heading(EntryLayout.heading(session, style)) + "\n" + table
                + CoverageView.text(answer.coverage()) + "\n" + "next: precedent read " + session.key()
                + style.flags()
                + "\n";
    }

    private static Stream<String> dollars(@Nullable Double amount, String kind, boolean partial) {
        return amount == null
                ? Stream.empty()
                : Stream.of(Amounts.dollars(amount) + " " + kind + (partial ? " (partial)" : ""));
    }

    private static List<String> joined(Stream<String> values) {
        return Stream.of(values.collect(joining(", ")))
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
