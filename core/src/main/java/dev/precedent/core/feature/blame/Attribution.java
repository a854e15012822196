package dev.precedent.core.feature.blame;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.precedent.core.feature.activity.Edit;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.RecordedPaths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each line to one edit, and keeps the sessions that have enough evidence. */
final class Attribution {
    /** The evidence that a session needs to be shown: about one short line that occurs once in the file. */
    private static final double LIKELY = 0.2;

    private static final double CERTAIN = 1;

    /** A few lines in a large commit may agree by chance. Together the sessions need this share, or this many lines. */
    private static final double MIN_SHARE = 0.1;

    private static final double MIN_LINES = 5;

    /** Making the commit counts as much as writing this share of what was found. */
    private static final double COMMIT_SHARE = 0.25;

    /** Agreement with the surrounding code is compared in steps of this many characters. */
    private static final int CONTEXT_STEP = 20;

    /**
     * What one session contributed.
     *
     * @param claims on the lines that the user asked about
     * @param lines those lines that it wrote, counted from 0, with the blank lines and brackets among them
     */
    record Share(
            Session session,
            List<Claim> claims,
            Map<TargetFile, BitSet> lines,
            CommitFinder.@Nullable Found commit,
            boolean certain) {}

    /** A session's evidence is added up only within one commit. */
    private record Work(Session session, Commit commit) {
        static Work of(Claim claim) {
            return new Work(claim.session(), claim.commit());
        }
    }

    private final Target target;
    private final Map<Session, CommitFinder.Found> commits;

    Attribution(Target target, Map<Session, CommitFinder.Found> commits) {
        this.target = target;
        this.commits = commits;
    }

    /** Takes claims oldest first, and returns the strongest share first. */
    List<Share> of(List<Claim> all) {
        List<Claim> claims = withoutRewrites(all);
        Map<Work, Double> totals = evidence(claims);
        Map<Work, Double> first = evidence(best(claims, totals));
        List<Claim> accepted = best(
                claims.stream()
                        .filter(claim -> isAccepted(Work.of(claim), first))
                        .toList(),
                totals);
        return shares(isChance(accepted) ? List.of() : accepted);
    }

    /** Writing a whole file repeats the lines that earlier edits put there. */
    private static List<Claim> withoutRewrites(List<Claim> claims) {
        record Written(Claim.Place place, String path) {}
        Set<Written> written = new HashSet<>();
        List<Claim> kept = new ArrayList<>();
        for (Claim claim : claims) {
            Written key = new Written(
                    claim.place(),
                    RecordedPaths.comparable(RecordedPaths.resolve(
                            claim.call().session().project(), claim.hunk().path())));
            if (claim.hunk().kind() != Edit.Kind.FILE || !written.contains(key)) {
                kept.add(claim);
            }
            if (claim.evidence() >= LIKELY) {
                written.add(key);
            }
        }
        return kept;
    }

    /** The best claim on each line. Between equals, the session that made the commit wins, and then the one with more lines. */
    private List<Claim> best(List<Claim> claims, Map<Work, Double> totals) {
        Comparator<Claim> order = comparing(Claim::relation, Comparator.reverseOrder())
                .thenComparing(claim -> !claim.isLate())
                .thenComparing(claim -> claim.match().kind() == LineMatcher.Kind.WHOLE_LINE)
                .thenComparingInt(claim -> claim.match().context() / CONTEXT_STEP)
                .thenComparing(claim -> commits.containsKey(claim.session()))
                .thenComparingDouble(claim -> totals.getOrDefault(Work.of(claim), 0.0))
                .thenComparingLong(claim -> claim.call().time());
        return List.copyOf(claims.stream()
                .collect(toMap(Claim::place, claim -> claim, BinaryOperator.maxBy(order), LinkedHashMap::new))
                .values());
    }

    private boolean isAccepted(Work work, Map<Work, Double> evidence) {
        return commits.containsKey(work.session()) || evidence.getOrDefault(work, 0.0) >= LIKELY;
    }

    private boolean isChance(List<Claim> claims) {
        if (!(target instanceof Target.Changes)
                || claims.stream().anyMatch(claim -> commits.containsKey(claim.session()))) {
            return false;
        }
        double found =
                claims.stream().mapToDouble(claim -> claim.match().weight()).sum();
        double added = target.files().stream()
                .mapToDouble(file -> file.commits().keySet().stream()
                        .mapToDouble(file::weight)
                        .sum())
                .sum();
        return found < MIN_SHARE * added && sum(claims) < MIN_LINES;
    }

    private List<Share> shares(List<Claim> claims) {
        Map<Work, Double> sure = evidence(claims.stream()
                .filter(claim -> !claim.relation().isWeak() && claim.match().kind() != LineMatcher.Kind.PART_OF_LINE)
                .toList());
        Map<Session, List<Claim>> bySession =
                wanted(claims).stream().collect(groupingBy(Claim::session, HashMap::new, toList()));
        commits.forEach((session, commit) -> {
            if (commit.isEnough()) {
                bySession.putIfAbsent(session, List.of());
            }
        });

        List<Share> shares = new ArrayList<>();
        bySession.forEach((session, own) -> {
            CommitFinder.Found commit = commits.get(session);

            boolean certain =
                    own.stream().anyMatch(claim -> commit != null || sure.getOrDefault(Work.of(claim), 0.0) >= CERTAIN);
            shares.add(new Share(session, own, lines(own), commit, certain));
        });
        double bonus = COMMIT_SHARE * Math.max(LIKELY, sum(claims));
        shares.sort(comparingDouble((Share share) -> -sum(share.claims()) - (share.commit() == null ? 0 : bonus))
                .thenComparing(
                        share -> share.commit() == null || share.commit().evidence() != Blame.Evidence.COMMIT_HASH)
                .thenComparing(share -> share.session().key()));
        return shares;
    }

    /** The claims that account for a wanted line, and those on removed lines. */
    private List<Claim> wanted(List<Claim> claims) {
        return claims.stream()
                .filter(claim ->
                        claim.isRemoval() || wantedLines(claim).findAny().isPresent())
                .toList();
    }

    private Map<TargetFile, BitSet> lines(List<Claim> claims) {
        Map<TargetFile, BitSet> lines = new LinkedHashMap<>();
        for (Claim claim : claims.stream().filter(one -> !one.isRemoval()).toList()) {
            wantedLines(claim).forEach(lines.computeIfAbsent(claim.file(), file -> new BitSet())::set);
        }
        return lines;
    }

    /** A line without words goes with the line above it or, at the start of what its commit added, with the line below. */
    private IntStream wantedLines(Claim claim) {
        int first = claim.match().line();
        int last = first;
        while (isFiller(claim, last + 1)) {
            last++;
        }
        while (isFiller(claim, first - 1)) {
            first--;
        }
        boolean startsRun = !claim.commit().equals(claim.file().commits().get(first - 1));
        return IntStream.rangeClosed(startsRun ? first : claim.match().line(), last)
                .filter(target::isWanted);
    }

    private static boolean isFiller(Claim claim, int line) {
        return claim.commit().equals(claim.file().commits().get(line))
                && claim.file().weight(line) == 0;
    }

    private static Map<Work, Double> evidence(List<Claim> claims) {
        return claims.stream().collect(toMap(Work::of, Claim::evidence, Double::sum));
    }

    static double sum(List<Claim> claims) {
        return claims.stream().mapToDouble(Claim::evidence).sum();
    }
}
