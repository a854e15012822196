package dev.precedent.core.feature.blame;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.LineRange;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the steps of blame, and redacts their result. */
final class BlameBuilder {
    private static final int LINE_LENGTH = 160;

    private final QueryContext context;
    private final Target target;
    private final Redactor redactor;
    private final Transcripts transcripts;

    BlameBuilder(QueryContext context, Target target) throws IOException {
        this.context = context;
        this.target = target;
        redactor = context.excerpts().redactor();
        transcripts = new Transcripts(context);
    }

    Blame build() throws IOException {
        RepositoryMatcher repository = new RepositoryMatcher(context, target);
        Map<Session, CommitFinder.Found> commits = target instanceof Target.Changes changes
                ? new CommitFinder(transcripts, repository, changes).find()
                : Map.of();
        List<RecordedCall> calls = new EditFinder(context.history(), transcripts, repository).find(target);
        List<Claim> claims = new ClaimFinder(target, repository, context.deadline()).find(calls);
        List<Attribution.Share> shares = new Attribution(target, commits).of(claims);
        List<Blame.Origin> origins = new ArrayList<>();
        for (Attribution.Share share : shares) {
            origins.add(origin(share));
        }
        int lines = (int) target.files().stream()
                .flatMap(file -> file.commits().keySet().stream())
                .filter(target::isWanted)
                .count();
        return new Blame(
                redactor.line(name()),
                lines,
                origins,
                unexplainedCommits(shares),
                context.deadline().passed());
    }

    private String name() {
        return switch (target) {
            case Target.Changes changes -> changes.commit().shortHash() + " (" + changes.subject() + ")";
            case Target.Lines lines -> {
                LineRange range = lines.range();
                yield lines.file().path()
                        + (range.last() == 0 ? "" : ":" + range.first())
                        + (range.last() > range.first() ? "-" + range.last() : "");
            }
        };
    }

    private List<String> unexplainedCommits(List<Attribution.Share> shares) {
        if (!(target instanceof Target.Lines lines)) {
            return List.of();
        }
        BitSet explained = new BitSet();
        shares.forEach(share -> share.lines().values().forEach(explained::or));
        return lines.file().commits().keySet().stream()
                .filter(line -> target.isWanted(line) && !explained.get(line))
                .map(line -> lines.file().commit(line).shortHash())
                .filter(hash -> !hash.isEmpty())
                .distinct()
                .toList();
    }

    private Blame.Origin origin(Attribution.Share share) throws IOException {
        List<Claim> ofEdit = share.claims().stream()
                .collect(groupingBy(claim -> claim.call().row(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .max(comparingDouble(Attribution::sum))
                .orElse(List.of());
        RecordedCall call = ofEdit.isEmpty()
                ? requireNonNull(share.commit()).call()
                : ofEdit.getFirst().call();
        List<Claim> written =
                ofEdit.stream().filter(claim -> !claim.isRemoval()).toList();
        Optional<Claim> best = written.stream()
                .max(comparingDouble(
                        claim -> claim.isBoilerplate() ? 0 : claim.match().weight()));
        List<Blame.FileLines> files = share.lines().keySet().stream()
                .sorted(comparing((TargetFile file) ->
                                best.filter(claim -> claim.file().equals(file)).isEmpty())
                        .thenComparing(TargetFile::path))
                .map(file -> new Blame.FileLines(
                        redactor.line(file.path()),
                        ranges(requireNonNull(share.lines().get(file)))))
                .toList();

        Explanations explanations = new Explanations(transcripts, context.excerpts());
        Entry request = explanations.request(call).orElse(null);
        String code = written.isEmpty()
                ? call.step().entry().text()
                : written.stream()
                        .map(claim -> RecordedPaths.lastName(claim.file().path())
                                + claim.file().code().line(claim.match().line()))
                        .collect(joining());
        SessionSummary session = context.excerpts().summary(share.session());
        return new Blame.Origin(
                session.id(),
                session.key(),
                session.agent(),
                session.title(),
                share.certain() ? Blame.Confidence.CERTAIN : Blame.Confidence.LIKELY,
                evidence(share),
                files.isEmpty() ? List.of() : files.getFirst().lines(),
                files,
                new Blame.Edit(
                        call.step().ref(),
                        call.step().entry().metadata().time(),
                        redactor.line(call.step().call().map(ToolUse::name).orElse("")),
                        best.map(this::quoteLine).orElse(null)),
                request == null ? null : explanations.quote(request),
                explanations.reason(call, request, code).orElse(null));
    }

    private static List<Blame.Evidence> evidence(Attribution.Share share) {
        Stream<Blame.Evidence> lines = share.claims().stream()
                .map(claim -> claim.isRemoval() ? Blame.Evidence.REMOVED_LINES : Blame.Evidence.WRITTEN_LINES);
        return Stream.concat(lines, Stream.ofNullable(share.commit()).map(CommitFinder.Found::evidence))
                .distinct()
                .sorted()
                .toList();
    }

    /** Redacts within the whole file, since one line of a key does not look like a secret. */
    private String quoteLine(Claim claim) {
        List<String> lines = claim.file().lines();
        int line = claim.match().line();
        int start =
                lines.stream().limit(line).mapToInt(text -> text.length() + 1).sum();
        Span span = new Span(start, start + lines.get(line).stripTrailing().length());
        return Unicode.abbreviate(
                redactor.redactWithin(String.join("\n", lines), span).strip(), LINE_LENGTH);
    }

    private static List<List<Integer>> ranges(BitSet lines) {
        List<List<Integer>> ranges = new ArrayList<>();
        for (int first = lines.nextSetBit(0); first >= 0; first = lines.nextSetBit(lines.nextClearBit(first))) {
            ranges.add(List.of(first + 1, lines.nextClearBit(first)));
        }
        return ranges;
    }
}
