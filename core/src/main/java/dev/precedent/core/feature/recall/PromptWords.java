package dev.precedent.core.feature.recall;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.feature.search.query.ParsedQuery;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.query.SecretFilter;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.feature.search.ranking.RankedWord;
import dev.precedent.core.index.History;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.text.Unicode;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;

/** The words of a prompt that could tell its topic, with their weights and the project's messages that hold them. */
final class PromptWords {
    private static final int MAX_WORDS = 24;

    /** A prompt's topic is at its start; what follows is often pasted. */
    private static final int MAX_CHARACTERS = 1500;

    /** Added to a project's number of messages, so that in a small one no word looks common. */
    private static final int PRIOR_MESSAGES = 200;

    private static final Pattern SEPARATOR = Pattern.compile("[\\s\"`(),;!?\\[\\]{}<>|*=]+");

    /** Words of everyday work, which a young history has too few messages to show as common. */
    private static final Set<String> ROUTINE = Set.of("""
        add all branch bug build change changes check ci clean code commit continue create diff do docs done error errors \
        fail failed failing file files fix format good help issue issues let's lets lint look looks main merge need new now \
        ok open please pr pull push rebase release remove request review run see show status sure test tests thanks \
        think time update work works write yes""".split(" ", -1));

    private final List<QueryTerm> terms;
    private final double[] weights;
    private final double total;
    private final Map<Integer, BitSet> byDocument = new HashMap<>();
    private final Map<Integer, Double> scores = new HashMap<>();

    /** Looks the words up in these documents only, also where they are masked. */
    PromptWords(String prompt, History history, BitSet messages) throws IOException {
        Vocabulary vocabulary = new Vocabulary(history.reader(), SecretFilter.NONE);
        List<QueryTerm> all = SEPARATOR
                .splitAsStream(prompt.substring(0, Unicode.boundary(prompt, MAX_CHARACTERS)))
                .map(word -> word.replaceAll("^[.:'-]+|[.:'-]+$", ""))
                .distinct()
                .flatMap(word -> QueryTerm.word(word, vocabulary).stream())
                .toList();
        List<RankedWord> ranked = RankedWord.of(new ParsedQuery(List.of(), all, true, vocabulary)).stream()
                .filter(word -> !word.isFraming())
                .filter(word -> !ROUTINE.contains(word.queryTerm().typed().toLowerCase(Locale.ROOT)))
                .limit(MAX_WORDS)
                .toList();
        terms = ranked.stream().map(RankedWord::queryTerm).toList();
        weights = new double[terms.size()];
        IndexSearcher searcher = history.searcher();
        double everywhere = history.reader().getDocCount(Schema.CONVERSATION) + PRIOR_MESSAGES;
        for (int word = 0; word < weights.length; word++) {
            int inProject = collect(word, searcher, messages);
            weights[word] = ranked.get(word).importance()
                    * Math.max(
                            0,
                            Math.min(
                                    Math.log(everywhere / (terms.get(word).frequency(Schema.CONVERSATION) + 0.5)),
                                    Math.log((messages.cardinality() + PRIOR_MESSAGES) / (inProject + 0.5))));
        }
        total = Arrays.stream(weights).sum();
    }

    private int collect(int word, IndexSearcher searcher, BitSet messages) throws IOException {
        Weight weight = searcher.createWeight(
                searcher.rewrite(terms.get(word).toQuery(Schema.CONVERSATION)), ScoreMode.COMPLETE, 1);
        int count = 0;
        for (LeafReaderContext segment : searcher.getIndexReader().leaves()) {
            Scorer scorer = weight.scorer(segment);
            if (scorer == null) {
                continue;
            }
            // Checking a phrase's positions is the costly step, so it is done only for the project's messages.
            TwoPhaseIterator phrase = scorer.twoPhaseIterator();
            DocIdSetIterator candidates = phrase == null ? scorer.iterator() : phrase.approximation();
            for (int local = candidates.nextDoc();
                    local != DocIdSetIterator.NO_MORE_DOCS;
                    local = candidates.nextDoc()) {
                if (messages.get(segment.docBase + local) && (phrase == null || phrase.matches())) {
                    count++;
                    byDocument
                            .computeIfAbsent(segment.docBase + local, document -> new BitSet())
                            .set(word);
                    scores.merge(segment.docBase + local, (double) scorer.score(), Double::sum);
                }
            }
        }
        return count;
    }

    /** The messages with the highest scores, among those that hold enough of the words. */
    IntStream best(int count) {
        return scores.entrySet().stream()
                .filter(message -> PromptMatch.mayBeConfident(this, requireNonNull(byDocument.get(message.getKey()))))
                .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                .limit(count)
                .mapToInt(Map.Entry::getKey);
    }

    /** The words in a message. Do not modify it. */
    BitSet in(EntryRow row) {
        return byDocument.getOrDefault(row.document(), new BitSet());
    }

    /** Which of the given words a text with these terms holds. */
    BitSet among(BitSet given, Set<String> indexTerms) {
        BitSet found = new BitSet();
        given.stream().filter(word -> terms.get(word).isAmong(indexTerms)).forEach(found::set);
        return found;
    }

    /** A message's BM25 score. */
    double score(EntryRow row) {
        return scores.getOrDefault(row.document(), 0.0);
    }

    /** The sum of the words' inverse document frequencies. */
    double weight(BitSet words) {
        return words.stream().mapToDouble(word -> weights[word]).sum();
    }

    double share(BitSet words) {
        return total == 0 ? 0 : weight(words) / total;
    }
}
