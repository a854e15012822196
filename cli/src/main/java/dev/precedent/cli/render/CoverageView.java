package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.TeamCoverage;
import dev.precedent.core.model.UnarchivedFiles;
import dev.precedent.core.text.PathSummary;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Formats the coverage line, which says what was searched. */
public final class CoverageView {
    private static final int NAMED_PUBLISHERS = 4;

    private CoverageView() {}

    /** One line, without a newline. */
    public static String text(Coverage coverage) {
        UnarchivedFiles unarchived = coverage.unarchived();
        return searched(coverage)
                + team(coverage.team())
                + (unarchived == null
                        ? ""
                        : "; " + Amounts.count(unarchived.files(), "file")
                                + " searched but not archived, since the store cannot be written (" + unarchived.cause()
                                + ")");
    }

    private static String team(@Nullable TeamCoverage team) {
        if (team == null) {
            return "";
        }
        int others = team.publisherCount() - NAMED_PUBLISHERS;
        return "; team: "
                + (team.publishers().isEmpty()
                        ? "nobody has published"
                        : team.publishers().stream()
                                .limit(NAMED_PUBLISHERS)
                                .map(publisher -> publisher.owner()
                                        + (publisher.until() == null
                                                ? " (not finished)"
                                                : " up to "
                                                        + publisher
                                                                .until()
                                                                .atOffset(ZoneOffset.UTC)
                                                                .truncatedTo(ChronoUnit.MINUTES)))
                                .collect(joining(", ")))
                + (others > 0 ? " and " + others + " more (precedent team status)" : "");
    }

    static String noHistory(Coverage coverage) {
        return "coverage: complete, 0 files; no transcripts found, looked in " + PathSummary.of(coverage.lookedIn());
    }

    private static String searched(Coverage coverage) {
        if (!coverage.lookedIn().isEmpty()) {
            return noHistory(coverage) + "; see precedent agents";
        }
        String searched = Amounts.count(coverage.files(), "file")
                + (coverage.unparsed() == 0 ? "" : ", " + coverage.unparsed() + " unparsed")
                + (coverage.undated() == 0
                        ? ""
                        : ", " + Amounts.count(coverage.undated(), "undated session") + " left out");
        if (coverage.complete()) {
            return "coverage: complete, " + searched;
        }
        boolean syncHelps = coverage.gaps().stream().anyMatch(Gap::isUnsynced);
        return "coverage: INCOMPLETE, " + searched + ", " + Amounts.count(coverage.gapCount(), "gap") + ": "
                + text(coverage.gaps().getFirst())
                + (coverage.gapCount() > 1 ? " and " + (coverage.gapCount() - 1) + " more" : "")
                + (syncHelps ? "; precedent sync reads the rest" : "");
    }

    /** With each gap on a line of its own, for commands that are about the store. */
    static String detailed(Coverage coverage) {
        return searched(coverage) + "\n"
                + coverage.gaps().stream()
                        .skip(1)
                        .map(gap -> "  " + text(gap) + "\n")
                        .collect(joining());
    }

    private static String text(Gap gap) {
        if (Gap.TIMED_OUT.equals(gap.detail())) {
            return Gap.TIMED_OUT;
        }
        if (gap.isOfTeam()) {
            return "the team's cluster " + gap.file() + " (" + gap.detail() + ")";
        }
        return gap.reason().label() + " " + gap.file() + ":" + gap.line()
                + (gap.detail() == null ? "" : " (" + gap.detail() + ")");
    }
}
