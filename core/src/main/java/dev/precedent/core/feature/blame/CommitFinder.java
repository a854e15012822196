package dev.precedent.core.feature.blame;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.activity.Deliveries;
import dev.precedent.core.feature.activity.Delivery;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.Query;

/** Finds the calls that made a commit, by its hash or, after a rebase or a squash, by its message. */
record CommitFinder(Transcripts transcripts, RepositoryMatcher repository, Target.Changes changes) {
    private static final int MAX_CALLS = 200;
    private static final int MAX_SUBJECTS = 50;
    private static final int MIN_SUBJECT_LETTERS = 16;
    private static final int SHORTEST_HASH = 7;

    /** Hooks may run for this long between the call and the commit. */
    private static final Duration MAX_DELAY = Duration.ofMinutes(10);

    /**
     * @param isEnough whether it is evidence even if the session wrote none of the lines
     */
    record Found(RecordedCall call, Blame.Evidence evidence, boolean isEnough) {}

    /** The strongest for each session. */
    Map<Session, Found> find() throws IOException {
        Set<String> subjects = subjects();
        Map<Session, Found> found = new HashMap<>();
        for (RecordedCall call : transcripts.calls(candidates(subjects), row -> true)) {
            for (Delivery delivery : Deliveries.of(List.of(call.step()))) {
                if (delivery.kind() != Delivery.Kind.COMMIT) {
                    continue;
                }
                if (!delivery.id().isEmpty() && changes.commit().hash().startsWith(delivery.id())) {
                    found.put(call.credited(), new Found(call, Blame.Evidence.COMMIT_HASH, true));
                } else if (subjects.contains(delivery.title())
                        && changes.commit().mayHold(call.time())
                        && repository.isOwnOrSameName(call.session())) {
                    found.merge(
                            call.credited(),
                            new Found(call, Blame.Evidence.COMMIT_MESSAGE, identifies(delivery.title(), call)),
                            (known, next) -> known.isEnough() ? known : next);
                }
            }
        }
        return found;
    }

    /** A squash adds the number of its pull request to the subject, and lists its commits' subjects. */
    private Set<String> subjects() {
        Stream<String> own = Stream.of(changes.subject(), changes.subject().replaceFirst(" \\(#\\d+\\)$", ""));
        Stream<String> listed =
                changes.message().lines().filter(line -> line.startsWith("* ")).map(line -> line.substring(2));
        return Stream.concat(own, listed)
                .map(String::strip)
                .filter(line -> Code.letters(line) > 0)
                .limit(MAX_SUBJECTS)
                .collect(toSet());
    }

    private List<EntryRow> candidates(Set<String> subjects) throws IOException {
        String hash = changes.commit().hash();
        Query printed = Queries.anyOf(
                Schema.TOOL_TEXT,
                IntStream.rangeClosed(SHORTEST_HASH, hash.length())
                        .mapToObj(length -> hash.substring(0, length))
                        .toList());
        List<Query> wanted = new ArrayList<>(List.of(Queries.weighted(printed, 100)));
        subjects.forEach(subject -> wanted.add(Queries.all(List.of(
                Queries.term(Schema.TOOL_TEXT, "git"),
                Queries.term(Schema.TOOL_TEXT, "commit"),
                Transcripts.withWords(Transcripts.longestWords(subject, 8))))));
        List<EntryRow> calls = new ArrayList<>();
        for (EntryRow row : transcripts.search(
                Queries.filtered(Queries.any(wanted), List.of(Queries.term(Schema.TOOL, ToolKind.SHELL.label()))),
                MAX_CALLS)) {
            (row.role() == Role.TOOL_CALL ? Optional.of(row) : transcripts.partner(row)).ifPresent(calls::add);
        }
        return calls;
    }

    /** Whether the commit was authored by that call, or no other commit since then has the subject. */
    private boolean identifies(String subject, RecordedCall call) throws IOException {
        Commit commit = changes.commit();
        if (commit.wasAuthoredBefore(call.time())) {
            return false;
        }
        if (commit.authored() - call.time() <= MAX_DELAY.toMillis() && subject.equals(changes.subject())) {
            return true;
        }
        String since = "--max-age=" + Math.max(0, call.time() - MAX_DELAY.toMillis()) / 1000;
        return Code.letters(subject) >= MIN_SUBJECT_LETTERS
                && changes.git()
                                .read(
                                        "rev-list",
                                        "--max-count=2",
                                        since,
                                        "--fixed-strings",
                                        "--grep=" + subject,
                                        commit.hash(),
                                        "--")
                                .lines()
                                .count()
                        == 1;
    }
}
