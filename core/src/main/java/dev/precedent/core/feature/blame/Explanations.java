package dev.precedent.core.feature.blame;

import static java.util.Comparator.comparingDouble;

import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.StopWords;
import dev.precedent.core.text.Tokenizer;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the request behind a call, and a reason that was given near it. */
record Explanations(Transcripts transcripts, ExcerptFactory excerpts) {
    private static final int LENGTH = 300;
    private static final int MAX_READ = 8000;
    private static final int MAX_MESSAGES = 12;
    private static final int MIN_WORD_LENGTH = 4;

    /** A sentence scores a point for each word that it shares with the code. One next to the call starts with this score. */
    private static final double MIN_SCORE = 2;

    private static final Pattern GIVES_REASON = Pattern.compile(
            "(?iu)\\b(?:because|since (?:the|it|we|they|this|that|there|an?)|so that|so (?:we|it|they|the|an?)|otherwise|in order to|due to"
                    + "|to (?:avoid|prevent|ensure|keep|stop)|avoids|prevents|ensures|root cause|caus(?:es|ed|ing)|(?:that's|which is) why"
                    + "|the (?:real |actual )?(?:reason|problem|issue|bug|cause) (?:is|was)|weil|damit|parce que|porque|perché|потому что)\\b"
                    + "|因为|为了|なぜなら|ために|때문");

    /** Questions, comments, headings, table rows, and sentences that announce a check rather than a change. */
    private static final Pattern NO_STATEMENT = Pattern.compile(
            "(?is).*\\?|(?://|#|\\|).*|(?:now )?(?:let me|i['’](?:m|ll)|i need to) (?:also |now )?(?:check|verify|run|look|read|see).*");

    private record Candidate(Entry entry, Span sentence, double score) {}

    /** The last prompt before the call that says something, or else the last. For a subagent, the person's comes first. */
    Optional<Entry> request(RecordedCall call) throws IOException {
        List<EntryRow> own = transcripts.before(call.row());
        List<EntryRow> others = earlierInOtherSources(call);
        Optional<Entry> bare = Optional.empty();
        for (List<EntryRow> rows : call.isDelegated() ? List.of(others, own) : List.of(own, others)) {
            for (EntryRow row : rows) {
                Optional<Entry> prompt =
                        row.role() == Role.USER && !row.delegated() ? transcripts.load(row) : Optional.empty();
                if (prompt.isPresent() && !Headlines.saysNothing(prompt.get().text())) {
                    return prompt;
                }
                bare = bare.or(() -> prompt);
            }
        }
        return bare;
    }

    /** Nearest first. What the person said while a subagent was running did not reach it. */
    private List<EntryRow> earlierInOtherSources(RecordedCall call) throws IOException {
        Instant started = call.isDelegated() ? call.session().started() : null;
        long until = started == null ? call.time() : started.toEpochMilli();
        List<EntryRow> rows = new ArrayList<>();
        for (Checkpoint transcript : call.credited().transcripts()) {
            if (!transcript.key().equals(call.row().source())) {
                transcripts.rows(transcript.key()).stream()
                        .filter(row -> row.clock() <= until)
                        .forEach(rows::add);
            }
        }
        return rows.reversed();
    }

    Blame.Quote quote(Entry request) {
        String start = excerpts.beginningText(request, MAX_READ);
        return new Blame.Quote(request.location().ref(), Unicode.abbreviate(Headlines.of(start), LENGTH));
    }

    /**
     * The sentence that gives a reason and shares most words with the code, nearness counting too.
     * One that shares few is taken only from the message just before the call.
     */
    Optional<Blame.Quote> reason(RecordedCall call, @Nullable Entry request, String code) throws IOException {
        Set<String> words = words(code);
        long from =
                request != null && request.location().source().equals(call.row().source())
                        ? request.location().line()
                        : call.row().turn();
        List<Candidate> candidates = new ArrayList<>();
        List<Entry> before = messages(transcripts.before(call.row()).stream().takeWhile(row -> row.line() >= from));
        for (int distance = 0; distance < before.size(); distance++) {
            addCandidates(before.get(distance), words, distance == 0 ? MIN_SCORE : 1.0 / (distance + 1), candidates);
        }
        // The last reply of the exchange reports on the work.
        List<EntryRow> rest = transcripts.after(call.row()).stream()
                .takeWhile(row -> row.turn() == call.row().turn())
                .toList();
        for (Entry report : messages(rest.reversed().stream()
                .filter(row -> row.role() == Role.ASSISTANT)
                .limit(1))) {
            addCandidates(report, words, 0, candidates);
        }
        if (request != null) {
            addCandidates(request, words, before.size() <= 2 ? MIN_SCORE : 0.5, candidates);
        }
        return candidates.stream()
                .filter(candidate -> candidate.score() >= MIN_SCORE)
                .max(comparingDouble(Candidate::score))
                .map(this::quote);
    }

    private List<Entry> messages(Stream<EntryRow> rows) throws IOException {
        List<Entry> messages = new ArrayList<>();
        Set<Role> roles = EnumSet.of(Role.USER, Role.ASSISTANT, Role.THINKING);
        for (EntryRow row : rows.filter(one -> roles.contains(one.role()))
                .limit(MAX_MESSAGES)
                .toList()) {
            transcripts.load(row).ifPresent(messages::add);
        }
        return messages;
    }

    private static void addCandidates(Entry message, Set<String> words, double nearness, List<Candidate> candidates) {
        String text = message.text();
        for (Span span : Sentences.of(text, TextBoundaries.from(text, 0, MAX_READ))) {
            String sentence = text.substring(span.start(), span.end());
            if (GIVES_REASON.matcher(sentence).find()
                    && !NO_STATEMENT.matcher(sentence).matches()) {
                long shared = words(sentence).stream().filter(words::contains).count();
                // Thinking often weighs what is then rejected.
                candidates.add(
                        new Candidate(message, span, shared + nearness - (message.role() == Role.THINKING ? 1 : 0)));
            }
        }
    }

    private Blame.Quote quote(Candidate candidate) {
        Redactor.Redacted sentence =
                excerpts.redactor().redact(candidate.entry().text(), candidate.sentence(), List.of());
        return new Blame.Quote(
                candidate.entry().location().ref(),
                Headlines.of(sentence.text()).replaceFirst("^[-*] ", ""));
    }

    private static Set<String> words(String text) {
        Set<String> words = new HashSet<>();
        for (Tokenizer tokens = new Tokenizer().reset(text); tokens.next(); ) {
            if (tokens.term().length() >= MIN_WORD_LENGTH && !StopWords.is(tokens.term())) {
                words.add(tokens.term());
            }
        }
        return words;
    }
}
