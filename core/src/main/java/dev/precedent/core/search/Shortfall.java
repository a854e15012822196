package dev.precedent.core.search;

import dev.precedent.core.history.History;
import dev.precedent.core.history.Queries;
import dev.precedent.core.history.Scope;
import dev.precedent.core.history.Session;
import dev.precedent.core.query.Needle;
import dev.precedent.core.query.Question;
import dev.precedent.core.redact.Gate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.search.Query;

/** Explains why an answer is empty or weak, so that nobody takes it for proof. */
record Shortfall(History history, Scope scope, Gate gate, Map<String, Query> filters) {
    /** The words that no entry holds, whatever the filters. Precedent's own recorded calls do not count. */
    List<String> missing(Question question) throws IOException {
        Set<String> missing = new LinkedHashSet<>();
        for (Needle needle : question.needles()) {
            if (!Queries.matchesAny(history.searcher(), new Attempt(needle::toQuery, true).shown(true))) {
                missing.add(gate.line(needle.typed()));
            }
        }
        return List.copyOf(missing);
    }

    /** @param unmet whether no selected entry matches {@code query} */
    List<String> notes(SearchRequest request, Question question, Query query, boolean unmet) throws IOException {
        List<String> notes = new ArrayList<>();
        if (question.isEmpty() && !request.words().isBlank() && request.syntax() != SearchRequest.Syntax.LUCENE) {
            notes.add("search matches letters and digits, and the query has none");
        }
        if (!request.filters().edited().isEmpty()) {
            notes.add("--edited does not track writes made by shell commands");
        }
        for (String flag : unmet ? filters.keySet() : Set.<String>of()) {
            int outside = history.searcher().count(Queries.filtered(query, filtersBut(flag)));
            if (outside > 0) {
                notes.add("%d %s outside %s".formatted(outside, outside == 1 ? "hit" : "hits", flag));
            }
        }
        Map<String, List<Session>> folders = new TreeMap<>();
        scope.namesakes()
                .forEach(session -> folders.computeIfAbsent(
                                String.valueOf(session.project()), folder -> new ArrayList<>())
                        .add(session));
        for (Map.Entry<String, List<Session>> folder : folders.entrySet()) {
            List<Query> there = new ArrayList<>(filtersBut("--project"));
            there.add(Queries.inSessions(folder.getValue()));
            if (Queries.matchesAny(history.searcher(), Queries.filtered(query, there))) {
                notes.add("another folder of this name also matches: --project " + gate.line(folder.getKey()));
            }
        }
        return notes;
    }

    private Collection<Query> filtersBut(String flag) {
        Map<String, Query> others = new HashMap<>(filters);
        others.remove(flag);
        return others.values();
    }
}
