package dev.precedent.core.feature.recall;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Tokenizer;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passages of earlier conversation that a prompt is about. */
final class PromptRecall {
    private static final int CANDIDATES = 400;
    private static final int MESSAGES_READ = 16;
    private static final int PASSAGE_LENGTH = 470;
    private static final int MAX_TEXT = 20_000;

    private static final int REPLY_LENGTH = 200;
    private static final int MAX_PASSAGES = 2;

    /** A short reply with these words says what the agent is about to do, and no result. */
    private static final Pattern ANNOUNCEMENT = Pattern.compile("\\b(?:I['’](?:ll|m|ve launched)|[Ll]et me)\\b");

    private static final int MAX_ANNOUNCEMENT = 500;

    private record Exchange(SourceKey source, long turn) {}

    private final RecallScope scope;
    private final PromptWords words;

    PromptRecall(RecallScope scope, String prompt) throws IOException {
        this.scope = scope;
        words = new PromptWords(
                prompt,
                scope.history(),
                scope.documents(Queries.cached(
                        scope.history().reader(),
                        Queries.anyOf(
                                Schema.ROLE,
                                Stream.of(Role.USER, Role.ASSISTANT, Role.SUMMARY)
                                        .map(Role::label)
                                        .toList()))));
    }

    /** Up to two passages from different exchanges, oldest first, so that a later decision is read last. */
    List<Quote> quotes() throws IOException {
        Set<Exchange> exchanges = new HashSet<>();
        Set<Long> texts = new HashSet<>();
        List<PromptMatch> best = matches().stream()
                .filter(match -> match.isConfident()
                        && exchanges.add(
                                new Exchange(match.row().source(), match.row().turn()))
                        && texts.add(match.row().fingerprint()))
                .limit(MAX_PASSAGES)
                .toList();
        // The next best is no substitute for what the agent already has.
        if (best.isEmpty() || scope.wasShown(best.getFirst().entry().location().ref())) {
            return List.of();
        }
        List<Quote> quotes = new ArrayList<>();
        for (PromptMatch match : best.stream()
                .filter(match -> !scope.wasShown(match.entry().location().ref()))
                .sorted(comparingLong(match -> match.row().clock()))
                .toList()) {
            quotes.add(scope.quoteFactory().of(match.entry(), match.passage()));
            Optional<Entry> reply = match.row().role() == Role.USER
                            && match.row().equals(best.getFirst().row())
                    ? scope.finalReply(match.row())
                    : Optional.empty();
            if (reply.isPresent()) {
                quotes.add(scope.quoteFactory().summary(reply.get(), "the agent replied", REPLY_LENGTH));
            }
        }
        return quotes;
    }

    private static boolean onlyAnnounces(Entry entry) {
        return entry.role() == Role.ASSISTANT
                && entry.text().length() < MAX_ANNOUNCEMENT
                && ANNOUNCEMENT.matcher(entry.text()).find();
    }

    /** The best first. */
    List<PromptMatch> matches() throws IOException {
        Set<Long> texts = new HashSet<>();
        List<PromptMatch> matches = new ArrayList<>();
        for (EntryRow row : scope.rows(words.best(CANDIDATES)).stream()
                .sorted(comparingDouble(words::score)
                        .thenComparingLong(row -> -row.clock())
                        .reversed())
                .filter(row -> texts.add(row.fingerprint()))
                .limit(MESSAGES_READ)
                .toList()) {
            scope.load(row).filter(entry -> !onlyAnnounces(entry)).ifPresent(entry -> matches.add(match(row, entry)));
        }
        matches.sort(comparingDouble(match -> -match.confidence()));
        return matches;
    }

    /** The passage is the run of sentences that holds the most of the prompt. */
    private PromptMatch match(EntryRow row, Entry entry) {
        String text = entry.text();
        List<Span> sentences = Sentences.of(text, new Span(0, Unicode.boundary(text, MAX_TEXT)));
        List<BitSet> held = sentences.stream()
                .map(sentence ->
                        words.among(words.in(row), Tokenizer.termsOf(text.substring(sentence.start(), sentence.end()))))
                .toList();
        Span passage = sentences.getFirst();
        BitSet best = new BitSet();
        for (int first = 0; first < sentences.size(); first++) {
            BitSet found = new BitSet();
            int last = first;
            for (;
                    !held.get(first).isEmpty()
                            && last < sentences.size()
                            && sentences.get(last).end() - sentences.get(first).start() <= PASSAGE_LENGTH;
                    last++) {
                found.or(held.get(last));
            }

            if (words.weight(found) > words.weight(best)) {
                best = found;
                passage = new Span(
                        sentences.get(first).start(), sentences.get(last - 1).end());
            }
        }
        // A masked word must not count, or a prompt could confirm a guessed secret.
        if (PromptMatch.mayBeConfident(words, best)) {
            best.and(words.among(
                    best,
                    Tokenizer.termsOf(scope.context().excerpts().redactor().unmasked(text, passage).stream()
                            .map(clear -> text.substring(clear.start(), clear.end()))
                            .collect(joining(" ")))));
        }
        return new PromptMatch(row, entry, passage, words.share(best), words.weight(best), best.cardinality());
    }
}
