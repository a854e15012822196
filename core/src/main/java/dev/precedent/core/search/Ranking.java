package dev.precedent.core.search;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Parallel;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Session;
import dev.precedent.core.model.Role;
import dev.precedent.core.query.NamedDates;
import dev.precedent.core.query.Needle;
import dev.precedent.core.query.Question;
import dev.precedent.core.schema.Row;
import dev.precedent.core.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Orders the best candidates by more than their own words. It reads postings, and no text. */
final class Ranking {
    private static final double PROMPT = 0.9;
    private static final double THINKING = 0.8;
    private static final int NEAR = 4;
    /** A message two away lends this much of what the next one would. */
    private static final double FARTHER = 0.6;

    private static final int MOST_STEPS_DOWN = 20;
    private static final List<String> REASONING =
            List.of("decided", "chose", "opted", "settled", "agreed", "because", "instead", "cause", "conclusion");

    private final History history;
    private final List<Needle> needles;
    /** The candidates, then the witnesses. */
    private final List<Candidate> entries;
    /** For each needle, each entry's score. */
    private final float[][] words;
    /** For each needle, the best of those. */
    private final double[] best;

    private final float[] proximity;
    private final float[] reasoning;
    private final NamedDates.@Nullable Named date;

    private Ranking(History history, Inquiry inquiry, String typed, List<Candidate> entries) throws IOException {
        this.history = history;
        this.entries = entries;
        needles = inquiry.question().needles();
        List<Query> queries = new ArrayList<>(List.of(
                pairs(inquiry.question()),
                new ConstantScoreQuery(Queries.any(REASONING.stream()
                        .map(word -> Queries.term(Schema.TALK, word))
                        .toList()))));
        for (Needle needle : needles) {
            queries.add(new Attempt(needle::loosely, false).shown(inquiry.withInjected()));
        }
        List<float[]> scores = Parallel.map(queries, new Evidence(history.searcher(), entries)::of);
        proximity = scores.get(0);
        reasoning = scores.get(1);
        words = scores.subList(2, scores.size()).toArray(float[][]::new);
        best = new double[needles.size()];
        for (int needle = 0; needle < words.length; needle++) {
            for (float score : words[needle]) {
                best[needle] = Math.max(best[needle], score);
            }
        }

        date = NamedDates.in(typed).orElse(null);
    }

    /**
     * The candidates in their final order. Those past the first thousand keep the order of their own words.
     *
     * @param witnesses further entries that hold some of the words, and so speak for their exchange and session
     */
    static List<Candidate> of(
            History history, Inquiry inquiry, String typed, List<Candidate> found, List<Candidate> witnesses)
            throws IOException {
        if (found.isEmpty() || inquiry.question().needles().isEmpty()) {
            return found;
        }
        int count = Math.min(found.size(), Pool.COUNTED);
        List<Candidate> entries = new ArrayList<>(found.subList(0, count));
        Set<Long> known = new HashSet<>();
        entries.forEach(entry -> known.add(entry.row().copy()));
        witnesses.stream()
                .limit(Pool.COUNTED)
                .filter(witness -> !known.contains(witness.row().copy()))
                .forEach(entries::add);
        List<Candidate> ranked = new Ranking(history, inquiry, typed, entries).rank(count);
        double least = ranked.getLast().score();
        found.subList(count, found.size()).forEach(rest -> ranked.add(rest.scored(Math.min(least, rest.score()))));
        return ranked;
    }

    private static Query pairs(Question question) {
        List<Needle> topic = question.topic();
        List<Query> pairs = new ArrayList<>();
        for (int i = 1; i < topic.size(); i++) {
            Needle.phrase(topic.get(i - 1).typed() + " " + topic.get(i).typed(), NEAR, question.vocabulary())
                    .ifPresent(pair -> pairs.add(new Attempt(pair::toQuery, true).shown(false)));
        }
        return Queries.any(pairs);
    }

    private List<Candidate> rank(int count) {
        Map<Session, List<Integer>> bySession = new HashMap<>();
        for (int entry = 0; entry < entries.size(); entry++) {
            bySession
                    .computeIfAbsent(history.sessions().of(row(entry).source()), session -> new ArrayList<>())
                    .add(entry);
        }
        List<Candidate> ranked = new ArrayList<>(count);
        bySession.forEach((session, members) -> {
            if (members.getFirst() < count) {
                ranked.addAll(rank(session, members, count));
            }
        });
        ranked.sort(Candidate.in(SearchRequest.Order.RELEVANCE));
        return ranked;
    }

    private List<Candidate> rank(Session session, List<Integer> members, int count) {
        Map<Long, Integer> messages = new HashMap<>();
        for (int entry : members) {
            if (row(entry).role().isConversation()) {
                messages.put(messageId(row(entry), 0), entry);
            }
        }
        double sessionEvidence = sessionEvidence(members);
        double titleEvidence = titleEvidence(session);
        List<Candidate> scored = new ArrayList<>();
        for (int entry : members) {
            if (entry < count) {
                scored.add(entries.get(entry).scored(signals(entry, messages, sessionEvidence, titleEvidence)));
            }
        }
        scored.sort(Candidate.in(SearchRequest.Order.RELEVANCE));
        for (int place = 1; place < scored.size(); place++) {
            Candidate candidate = scored.get(place);
            Map<Signal, Double> signals = new EnumMap<>(candidate.signals());
            signals.put(
                    Signal.DIVERSITY,
                    -Signal.DIVERSITY.weight() * Math.min(place, MOST_STEPS_DOWN) * candidate.score());
            scored.set(place, candidate.scored(signals));
        }
        return scored;
    }

    private Map<Signal, Double> signals(int entry, Map<Long, Integer> messages, double session, double title) {
        double own = 0;

        for (float[] scores : words) {
            own += scores[entry];
        }
        double voice = voice(row(entry).role());
        Map<Signal, Double> signals = new EnumMap<>(Signal.class);
        signals.put(Signal.WORDS, voice * own);

        signals.put(Signal.PROXIMITY, voice * proximity[entry]);
        signals.put(Signal.EXCHANGE, voice * lent(entry, messages));
        signals.put(Signal.SESSION, session);
        signals.put(Signal.TITLE, title);
        signals.put(Signal.DECISION, reasoning[entry] > 0 ? voice * own : 0);
        signals.replaceAll((signal, value) -> signal.weight() * value);
        if (date != null && date.holds(row(entry).clock())) {
            signals.put(Signal.DATE, Signal.DATE.weight() * Candidate.sum(signals));
        }
        return signals;
    }

    /** A reply states, a prompt more often asks, and thinking only considers. */
    private static double voice(Role role) {
        return role == Role.THINKING ? THINKING : role == Role.USER ? PROMPT : 1;
    }

    /** By how much the two messages on either side hold each word better than the entry itself. */
    private double lent(int entry, Map<Long, Integer> messages) {
        double[] around = new double[words.length];
        for (int distance = -2; distance <= 2; distance++) {
            Integer other = messages.get(messageId(row(entry), distance));
            for (int needle = 0; other != null && needle < words.length; needle++) {
                around[needle] = Math.max(
                        around[needle],
                        words[needle][other] * (Math.abs(distance) == 2 ? FARTHER : 1) - words[needle][entry]);
            }
        }
        double lent = 0;
        for (double more : around) {
            lent += more;
        }
        return lent;
    }

    private static long messageId(Row row, int distance) {
        return (row.source().bits() << 24) + row.message() + distance;
    }

    /** Each word's best mention, and up to as much again for being talked about often. */
    private double sessionEvidence(List<Integer> members) {
        double evidence = 0;
        for (int needle = 0; needle < words.length; needle++) {
            double most = 0;
            double talk = 0;
            for (int entry : members) {
                most = Math.max(most, words[needle][entry]);
                talk += row(entry).role().isConversation() ? words[needle][entry] : 0;
            }
            evidence += most + (talk == 0 ? 0 : best[needle] * talk / (talk + 2 * best[needle]));
        }
        return evidence;
    }

    private double titleEvidence(Session session) {
        Set<String> terms = history.sessions().titleTerms(session);
        double evidence = 0;
        for (int needle = 0; needle < words.length; needle++) {
            evidence += needles.get(needle).isAmong(terms) ? best[needle] : 0;
        }
        return evidence;
    }

    private Row row(int entry) {
        return entries.get(entry).row();
    }
}
