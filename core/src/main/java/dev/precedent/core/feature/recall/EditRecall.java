package dev.precedent.core.feature.recall;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.feature.search.MaskedMatchFilter;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Sentences;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds what was decided about a file: sentences that name it and state a rule or a choice. */
record EditRecall(RecallScope scope) {
    private static final Pattern DECISION = Pattern.compile(
            "(?i)\\b(?:decided|decision|agreed|deliberately|intentionally|on purpose|by design|instead of|rather than|(?:should|must) never|must(?: not)? (?:stay|remain|be|keep)|(?:do not|don['’]t|should(?: not|n['’]t)) (?:\\w+ )?(?:edit|change|touch|modify|use|add|remove|put)|is generated)\\b");

    /** People state rules more briefly. */
    private static final Pattern USER_RULE = Pattern.compile("(?i)\\b(?:always|never|keep|leave)\\b");

    private static final Pattern COMMON_NAME = Pattern.compile(
            "(?i)(?:index|main|mod|lib|__init__|utils?|types|config|page|route|readme|package|skill)\\.\\w+");

    private static final int MAX_FILES = 5;
    private static final int MESSAGES_READ = 24;
    private static final int MAX_PASSAGES = 2;
    private static final int MAX_TEXT = 20_000;
    private static final int PASSAGE_LENGTH = 420;

    /** Answers for the first of the files about which something was decided and not yet shown. */
    List<Quote> quotes(List<String> files) throws IOException {
        for (String file : files.subList(0, Math.min(MAX_FILES, files.size()))) {
            List<Quote> quotes = quotes(file);
            if (!quotes.stream().map(Quote::ref).allMatch(scope::wasShown)) {
                return quotes;
            }
        }
        return List.of();
    }

    private List<Quote> quotes(String file) throws IOException {
        String name = RecordedPaths.lastName(file);
        Vocabulary vocabulary = new Vocabulary(
                scope.history().reader(),
                new MaskedMatchFilter(
                        scope.history(), scope.context().excerpts().redactor()));
        Optional<QueryTerm> term = QueryTerm.word(name, vocabulary);
        if (term.isEmpty() || !scope.isInProject(file)) {
            return List.of();
        }
        Pattern mention = Pattern.compile("([\\w./\\\\@-]*)(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)");

        List<Quote> quotes = new ArrayList<>();
        Set<Long> texts = new HashSet<>();
        for (EntryRow row : scope.rows(term.get().toQuery(Schema.CONVERSATION)).stream()
                .filter(row -> row.role() == Role.USER || row.role() == Role.ASSISTANT)
                .sorted(comparing((EntryRow row) -> row.role() != Role.USER).thenComparingLong(row -> -row.clock()))
                .filter(row -> texts.add(row.fingerprint()))
                .limit(MESSAGES_READ)
                .toList()) {
            Entry entry = quotes.size() < MAX_PASSAGES ? scope.load(row).orElse(null) : null;
            Optional<Span> passage = entry == null ? Optional.empty() : decision(entry, mention, file, true);
            if (entry != null && passage.isPresent() && !isNameEnough(file, row.source())) {
                passage = decision(entry, mention, file, false);
            }
            if (entry != null && passage.isPresent()) {
                quotes.add(scope.quoteFactory().of(entry, passage.get()));
            }
        }
        quotes.sort(comparing(quote -> requireNonNullElse(quote.time(), Instant.MIN)));
        return quotes;
    }

    /** A name that many files have needs its folder, or an edit of this file in the same session. */
    private boolean isNameEnough(String file, SourceKey source) throws IOException {
        String name = RecordedPaths.lastName(file);
        return hasEdited(source, file) || !(COMMON_NAME.matcher(name).matches() || hasEdited(source, name));
    }

    private boolean hasEdited(SourceKey source, String file) throws IOException {
        return scope.hasMatch(source, scope.context().scope().editsOf(file));
    }

    /** The sentence with the next, which tends to give the reason. */
    private static Optional<Span> decision(Entry entry, Pattern mention, String file, boolean nameIsEnough) {
        String text = entry.text();
        List<Span> sentences = Sentences.of(text, new Span(0, Unicode.boundary(text, MAX_TEXT)));
        for (int at = 0; at < sentences.size(); at++) {
            Span span = sentences.get(at);
            String sentence = text.substring(span.start(), span.end());
            if (!sentence.contains(RecordedPaths.lastName(file))) {
                continue;
            }
            boolean decides = DECISION.matcher(sentence).find()
                    || (entry.role() == Role.USER && USER_RULE.matcher(sentence).find());
            if (decides
                    && !sentence.endsWith("?")
                    && mention.matcher(sentence).results().anyMatch(named -> isSameFile(named, file, nameIsEnough))) {
                Span next = sentences.get(Math.min(at + 1, sentences.size() - 1));
                return Optional.of(
                        next.end() - span.start() <= PASSAGE_LENGTH ? new Span(span.start(), next.end()) : span);
            }
        }
        return Optional.empty();
    }

    /** An absolute path may be of another checkout, so only its last folder is compared. */
    private static boolean isSameFile(MatchResult named, String file, boolean nameIsEnough) {
        String folders = RecordedPaths.comparable(named.group(1)).replaceFirst("^(?:@/?|\\.\\.?(?:/|$))+", "");
        String compared = RecordedPaths.isAbsolute(folders) ? RecordedPaths.lastName(folders) : folders;
        return compared.isEmpty()
                ? nameIsEnough
                : RecordedPaths.comparable(file)
                        .endsWith(RecordedPaths.comparable("/" + compared + "/" + RecordedPaths.lastName(file)));
    }
}
