package dev.precedent.core.feature.blame;

import dev.precedent.core.feature.excerpt.TextBoundaries;
import org.jspecify.annotations.Nullable;
import dev.precedent.core.index.schema.EntryRow;
import java.util.ArrayList;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import java.util.Set;
import java.util.HashSet;
import dev.precedent.core.text.Tokenizer;
import java.util.EnumSet;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.StopWords;
import java.util.regex.Pattern;
import dev.precedent.core.text.Span;
import dev.precedent.core.model.Checkpoint;
import java.util.stream.Stream;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.time.Instant;
import dev.precedent.core.text.Sentences;
import java.util.List;
import java.util.Optional;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.text.Unicode;
import static java.util.Comparator.comparingDouble;

/** Finds the request behind a call, and a reason that was given near it. */
record Explanations(Transcripts transcripts, Redactor redactor, ExcerptFactory excerpts) {
    private static final int LENGTH = 300;
    private static final int MAX_READ = 8000;
    private static final int MAX_MESSAGES = 12;
    private static final int MIN_WORD_LENGTH = 4;

    private static final Pattern GIVES_REASON = Pattern.compile(
            "(?iu)\\b(?:because|since (?:the|it|we|they|this|that|there|an?)|so that|so (?:we|it|they|the|an?)|otherwise|in order to|due to"
                    + "|to (?:avoid|prevent|ensure|keep|stop)|avoids|prevents|ensures|root cause|caus(?:es|ed|ing)|(?:that's|which is) why"
                    + "|the (?:real |actual )?(?:reason|problem|issue|bug|cause) (?:is|was)|weil|damit|parce que|porque|perché|потому что)\\b"
                    + "|因为|为了|なぜなら|ために|때문");

    private record Candidate(Entry entry, Span sentence, double score) {}

    /** The person's last prompt before the call that says something. A subagent's task is taken only if there is none. */
    Optional<Entry> request(RecordedCall call) throws IOException {
        List<EntryRow> own = transcripts.before(call.row());
        List<EntryRow> others = new ArrayList<>();
        Instant started = call.session().equals(call.credited()) ? null : call.session().started();
        long until = started == null ? call.time() : Math.min(call.time(), started.toEpochMilli());
        for (Checkpoint transcript : call.credited().transcripts()) {
            if (!transcript.key().equals(call.row().source())) {
                transcripts.rows(transcript.key()).stream().filter(row -> row.clock() <= until).forEach(others::add);
            }
        }
        Optional<Entry> bare = Optional.empty();
        for (List<EntryRow> rows : call.session().equals(call.credited()) ? List.of(own, others.reversed()) : List.of(others.reversed(), own)) {
            for (EntryRow row : rows) {
                Optional<Entry> prompt = row.role() == Role.USER && !row.delegated() ? transcripts.load(row) : Optional.empty();
                if (prompt.isPresent() && !Headlines.saysNothing(prompt.get().text())) {
                    return prompt;
                }
                bare = bare.or(() -> prompt);
            }
        }
        return bare;
    }

    Blame.Quote quote(Entry request) {
        String start = redactor.redact(request.text(), TextBoundaries.from(request.text(), 0, MAX_READ), List.of()).text();
        return new Blame.Quote(request.location().ref(), Unicode.abbreviate(Headlines.of(start), LENGTH));
    }

    /**
     * The sentence that gives a reason and shares most words with the code, nearness counting too.
     * One that shares few is taken only from the message just before the call.
     */
    Optional<Blame.Quote> reason(RecordedCall call, @Nullable Entry request, String code) throws IOException {
        Set<String> words = words(code);
        long from = request != null && request.location().source().equals(call.row().source()) ? request.location().line() : call.row().turn();
        List<Candidate> candidates = new ArrayList<>();
        List<Entry> before = messages(transcripts.before(call.row()).stream().takeWhile(row -> row.line() >= from));
        for (int distance = 0; distance < before.size(); distance++) {
            addCandidates(before.get(distance), words, distance == 0 ? 2 : 1.0 / (distance + 1), candidates);
        }
        // The last reply of the exchange reports on the work.
        List<EntryRow> rest = transcripts.after(call.row()).stream().takeWhile(row -> row.turn() == call.row().turn()).toList();
        for (Entry report : messages(rest.reversed().stream().filter(row -> row.role() == Role.ASSISTANT).limit(1))) {
            addCandidates(report, words, 0, candidates);
        }
        if (request != null) {
            addCandidates(request, words, before.size() <= 2 ? 2 : 0.5, candidates);
        }
        return candidates.stream().filter(candidate -> candidate.score() >= 2).max(comparingDouble(Candidate::score)).map(this::quote);
    }

    private List<Entry> messages(Stream<EntryRow> rows) throws IOException {
        List<Entry> messages = new ArrayList<>();
        Set<Role> roles = EnumSet.of(Role.USER, Role.ASSISTANT, Role.THINKING);
        for (EntryRow row : rows.filter(one -> roles.contains(one.role())).limit(MAX_MESSAGES).toList()) {
            transcripts.load(row).ifPresent(messages::add);
        }
        return messages;
    }

    private static void addCandidates(Entry message, Set<String> words, double nearness, List<Candidate> candidates) {
        String text = message.text();
        for (Span span : Sentences.of(text, TextBoundaries.from(text, 0, MAX_READ))) {
            String sentence = text.substring(span.start(), span.end());
            boolean isProse = !sentence.endsWith("?") && !sentence.matches("(?s)(?://|#|\\|).*");
            if (isProse && GIVES_REASON.matcher(sentence).find()) {
                long shared = words(sentence).stream().filter(words::contains).count();
                // Thinking often weighs what is then rejected.
                candidates.add(new Candidate(message, span, shared + nearness - (message.role() == Role.THINKING ? 1 : 0)));
            }
        }
    }

    private Blame.Quote quote(Candidate candidate) {
        Redactor.Redacted sentence = redactor.redact(candidate.entry().text(), candidate.sentence(), List.of());
        return new Blame.Quote(
                excerpts.locate(candidate.entry(), sentence.source().start()).withoutOffset(),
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
