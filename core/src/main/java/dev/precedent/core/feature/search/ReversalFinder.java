package dev.precedent.core.feature.search;

import dev.precedent.core.feature.search.ranking.Candidate;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a later entry that may reverse a hit. It relies mostly on English wording, so the result is only a hint. */
record ReversalFinder(
        History history,
        ExchangeFinder exchanges,
        Highlighter highlighter,
        List<HitGroup> ranked,
        @Nullable Instant until) {
    private static final int MAX_HITS_CHECKED = 60;

    /** The weighted share of the hit's query words that a sentence matching {@link #CHANGE} must contain. */
    private static final double SAME_TOPIC = 0.45;

    private static final Pattern CHANGE = Pattern.compile(
            "(?i)\\b(?:revert(?:ed|ing)|revers(?:ed|ing)|no longer|(?:switch|mov|went|go)(?:ed|ing)? back"
                    + "|switch(?:ed|ing) (?:\\w+ ){0,4}(?:to|from)|roll(?:ed|ing) (?:\\w+ )?back|supersede[sd]"
                    + "|(?:(?<=^\\W{0,4})|(?:I|we|['’]ve|and|was|were|been|is|are) )(?:dropp|abandon)(?:ed|ing)"
                    + "|replaced (?:\\S+ ){0,5}(?:with|by)|chang(?:ed|e of) (?:my mind|our minds?|plans?)|after all|on second thought|scratch that"
                    + "|(?:let'?s|we'?ll|we will|we should) (?:drop|revert|switch|undo|stop))\\b");
    /** A sentence that starts like this, directly followed by a query word, needs only {@link #SAME_OBJECT}. */
    private static final Pattern REMOVAL = Pattern.compile(
            "(?i)\\W*(?:(?:I|we|please|let'?s) )?(?:drop(?:ped)?|removed?|revert(?:ed)?|stop(?:ped)? using) (?:the |our )?(?:\\w+ )?");

    private static final double SAME_OBJECT = 0.25;

    private static final Pattern OBJECTION = Pattern.compile(
            "(?i)\\W*(?:no(?:\\s*[,.!:;—-]|\\s*$)|nope|actually|wait\\b(?! for| until)|hold on|revert|undo|scratch that|on second thought"
                    + "|that'?s (?:wrong|not)|i changed my mind|don'?t do)");

    /** @param hit the member of the group that is shown */
    Optional<EntryRow> after(EntryRow hit, HitGroup group) throws IOException {
        // A repeated statement overrides any reversal before it, so start from the last repeat.
        EntryRow last = group.members().stream()
                .filter(member -> member.row().role() == hit.role())
                .max(Candidate.OLDEST_FIRST)
                .map(Candidate::row)
                .orElse(hit);
        Optional<EntryRow> found = hit.role().isConversation() ? amongMatches(last) : Optional.empty();
        found = found.isEmpty() && hit.role().isConversation() ? objection(last) : found;
        found = found.isEmpty() && inSameProject(hit, last) ? otherOutcome(hit, last) : found;
        return found.filter(row -> until == null || row.clock() < until.toEpochMilli());
    }

    /** The same prompt, command or error may have ended differently the last time. */
    private Optional<EntryRow> otherOutcome(EntryRow hit, EntryRow last) throws IOException {
        Optional<Long> shown = outcome(hit).map(EntryRow::fingerprint);
        return outcome(last).filter(row -> !shown.equals(Optional.of(row.fingerprint())));
    }

    private Optional<EntryRow> outcome(EntryRow row) throws IOException {
        if (row.isCommand()) {
            return exchanges.partner(row);
        }
        return row.role() == Role.USER || row.isFailure() ? exchanges.finalReply(row) : Optional.empty();
    }

    /** The next prompt can reject a reply without using any query word. */
    private Optional<EntryRow> objection(EntryRow hit) throws IOException {
        Optional<EntryRow> next = exchanges.nextPrompt(hit);
        if (next.isEmpty()) {
            return next;
        }
        Entry prompt = history.entries().load(next.get());
        return next.filter(row ->
                !history.isAbandoned(prompt) && OBJECTION.matcher(prompt.text()).lookingAt());
    }

    /** Returns the latest reversal, which overrides earlier ones. */
    private Optional<EntryRow> amongMatches(EntryRow hit) throws IOException {
        String text = history.entries().load(hit).text();
        double hitWeight = highlighter.weights(List.of(new Span(0, text.length())), highlighter.matches(text))[0];
        if (hitWeight <= 0) {
            return Optional.empty();
        }
        List<EntryRow> later = ranked.stream()
                .limit(MAX_HITS_CHECKED)
                .filter(group -> group.members().stream().allMatch(member -> follows(member.row(), hit)))
                .map(HitGroup::best)
                .sorted(Candidate.OLDEST_FIRST.reversed())
                .map(Candidate::row)
                .toList();
        for (EntryRow row : later) {
            Entry entry = history.entries().load(row);
            if (!history.isAbandoned(entry) && statesChange(entry.text(), hitWeight)) {
                return Optional.of(row);
            }
        }
        return Optional.empty();
    }

    private boolean follows(EntryRow row, EntryRow hit) {
        boolean sameExchange = row.source().equals(hit.source()) && row.turn() == hit.turn();
        return (row.role() == Role.USER || row.role() == Role.ASSISTANT)
                && row.clock() > hit.clock()
                && inSameProject(row, hit)
                && !sameExchange;
    }

    private boolean inSameProject(EntryRow row, EntryRow hit) {
        Sessions sessions = history.sessions();
        return Objects.equals(
                sessions.projects().of(sessions.of(row.source())),
                sessions.projects().of(sessions.of(hit.source())));
    }

    private boolean statesChange(String text, double hitWeight) {
        List<Span> sentences = Sentences.of(text, new Span(0, text.length()));
        List<Highlighter.Match> matches = highlighter.matches(text);
        double[] weights = highlighter.weights(sentences, matches);
        for (int index = 0; index < weights.length; index++) {
            Span sentence = sentences.get(index);
            if ((weights[index] >= SAME_TOPIC * hitWeight
                            && CHANGE.matcher(text)
                                    .region(sentence.start(), sentence.end())
                                    .find())
                    || (weights[index] >= SAME_OBJECT * hitWeight && statesRemoval(text, sentence, matches))) {
                return true;
            }
        }
        return false;
    }

    private static boolean statesRemoval(String text, Span sentence, List<Highlighter.Match> matches) {
        return matches.stream()
                .map(match -> match.span().start())
                .filter(start -> start > sentence.start() && start < sentence.end())
                .limit(1)
                .anyMatch(start ->
                        REMOVAL.matcher(text).region(sentence.start(), start).matches());
    }
}
