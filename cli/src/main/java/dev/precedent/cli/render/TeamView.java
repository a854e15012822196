package dev.precedent.cli.render;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Labelled;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Unicode;
import dev.precedent.indexer.TeamRemover;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.team.publish.PublishReport;
import dev.precedent.indexer.team.publish.TeamStatus;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Formats the answers of {@code team}. */
public final class TeamView {
    private static final int MAX_ROWS = 20;
    private static final int MAX_LIST_LENGTH = 200;

    private TeamView() {}

    public static String published(Answer<PublishReport> answer, Style style) {
        PublishReport report = answer.value();
        StringBuilder text = new StringBuilder("%s %s of %s as %s, to %s (index %s); %d unchanged\n"
                .formatted(
                        report.dryRun() ? "would publish" : report.problems().isEmpty() ? "published" : "sent",
                        Amounts.count(report.entries(), "entry"),
                        Amounts.count(report.sessions().size(), "session"),
                        report.owner(),
                        report.cluster(),
                        report.index(),
                        report.unchanged()));
        text.append(projects(report));
        if (!report.removed().isEmpty()) {
            text.append((report.dryRun() ? "would remove " : "removed ")
                            + Amounts.count(report.removed().size(), "session") + ":\n")
                    .append(list(report.removed().stream()
                            .map(session -> session.key() + "  " + session.repository() + "  " + session.reason())
                            .toList()));
        }
        if (report.entries() > 0) {
            text.append(contents(report));
        }
        if (report.dryRun()) {
            text.append(details(report, style));
        }
        report.notes().forEach(note -> text.append("note: ").append(note).append('\n'));
        report.problems()
                .forEach(problem ->
                        text.append("NOT PUBLISHED: ").append(problem).append('\n'));
        return text + CoverageView.text(answer.coverage()) + "\n";
    }

    private static Table projects(PublishReport report) {
        Table table = new Table();
        report.sessions().stream()
                .collect(groupingBy(
                        item -> requireNonNullElse(item.session().repository(), "-"), TreeMap::new, toList()))
                .forEach((repository, items) -> table.row(
                        "",
                        repository,
                        Amounts.count(items.size(), "session"),
                        Amounts.count(
                                items.stream()
                                        .mapToLong(PublishReport.Item::entries)
                                        .sum(),
                                "entry")));
        return table;
    }

    private static String contents(PublishReport report) {
        String leftOut = Stream.of(TeamSettings.Content.values())
                .filter(content -> !report.included().contains(content))
                .map(Labelled::label)
                .collect(joining(", "));
        return "entries: "
                + report.roles().entrySet().stream()
                        .map(role -> role.getValue() + " " + role.getKey().label())
                        .collect(joining(", "))
                + (leftOut.isEmpty() ? "" : "; left out: " + leftOut) + "\nmasked ("
                + report.redaction().label() + "): "
                + (report.masked().isEmpty()
                        ? "nothing"
                        : report.masked().entrySet().stream()
                                .map(kind -> kind.getValue() + " " + kind.getKey())
                                .collect(joining(", ")))
                + "\n";
    }

    private static String details(PublishReport report, Style style) {
        return list(report.maskedAt().stream()
                        .distinct()
                        .map(place -> style.ref(place.ref().toString()) + "  " + place.kind())
                        .toList())
                + (report.sessions().isEmpty() ? "" : "sessions:\n")
                + list(report.sessions().stream()
                        .map(item -> EntryLayout.heading(item.session(), style) + "  "
                                + Amounts.count(item.entries(), "entry"))
                        .toList());
    }

    private static String list(List<String> lines) {
        return lines.stream().limit(MAX_ROWS).map(line -> "  " + line + "\n").collect(joining())
                + (lines.size() > MAX_ROWS
                        ? "  and %d more (--json lists them)\n".formatted(lines.size() - MAX_ROWS)
                        : "");
    }

    public static String status(Answer<TeamStatus> answer, Style style) {
        TeamStatus status = answer.value();
        Table table = new Table()
                .row(
                        "cluster",
                        status.cluster() + " (index " + status.index() + ")"
                                + (status.reachable() ? "" : ", not answering"));
        TeamStatus.Own own = status.own();
        table.row(
                "name",
                own == null
                        ? "none, so this store only searches (team.name)"
                        : status.name() + ", on " + own.machine());
        if (own != null) {
            addOwn(own, table, style);
        }
        return table
                + (!status.reachable()
                        ? ""
                        : status.publishers().isEmpty() ? "nobody has published\n" : "publishers:\n")
                + list(status.publishers().stream()
                        .map(publisher -> publisher.owner() + " on " + publisher.machine() + ", "
                                + (publisher.until() == null
                                        ? "not finished"
                                        : "up to " + style.dateAndTime(publisher.until())))
                        .toList())
                + CoverageView.text(answer.coverage()) + "\n";
    }

    private static void addOwn(TeamStatus.Own own, Table table, Style style) {
        own.shares()
                .forEach(share -> table.row(
                        "shared",
                        share.problem() != null
                                ? share.problem()
                                : share.repository() + ", " + Amounts.count(share.sessions(), "session")));
        if (own.shares().isEmpty()) {
            table.row("shared", "nothing (team.share)");
        }
        table.row(
                "published",
                Amounts.count(own.sessions(), "session") + " up to date, " + Amounts.count(own.entries(), "entry")
                        + (own.onlyInCluster() == 0 ? "" : "; " + own.onlyInCluster() + " more that this store lacks"));
        table.row(
                "waiting",
                Amounts.count(own.waiting(), "session") + " to publish, " + own.waitingRemovals() + " to remove");
        if (!own.withdrawnSessions().isEmpty() || !own.withdrawnProjects().isEmpty()) {
            table.row(
                    "withdrawn",
                    Amounts.count(own.withdrawnSessions().size(), "session") + ": "
                            + Unicode.abbreviate(
                                    Stream.concat(
                                                    own.withdrawnProjects().stream(),
                                                    own.withdrawnSessions().stream()
                                                            .map(SourceKey::toString))
                                            .collect(joining(", ")),
                                    MAX_LIST_LENGTH));
        }
        table.row(
                "automatic",
                own.automatic()
                        ? "yes, while a server runs"
                        : "not with these settings, until you run precedent team publish" + style.location());
        if (own.lastError() != null) {
            table.row("last error", own.lastError());
        }
    }

    public static String withdrawn(TeamRemover.Removal removal, Style style) {
        return "withdrew " + Amounts.count(removal.sessions(), "session") + "; " + removal(removal, style) + "\n";
    }

    public static String removal(TeamRemover.Removal removal, Style style) {
        return removal.pending() == null
                ? "removed " + Amounts.count(removal.removed(), "session") + " from the team's cluster"
                : "NOT YET REMOVED from the team's cluster (%s). A running server tries again, and so does precedent team publish%s"
                        .formatted(removal.pending(), style.location());
    }

    public static String undone(TeamRemover.Removal removal, Style style) {
        return Amounts.count(removal.sessions(), "session") + " may be published again\nnext: precedent team publish"
                + style.location() + "\n";
    }
}
