package dev.precedent.core.query;

import dev.precedent.core.history.Queries;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Query;

/** A node of a parsed query. */
public sealed interface Clause permits Needle, Clause.All, Clause.Any, Clause.Not {
    /** What matches it among the entries whose text is in this field. */
    Query toQuery(String field);

    /** The words and phrases whose presence it asks for. */
    List<Needle> needles();

    record All(List<Clause> clauses) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.all(
                    clauses.stream().map(clause -> clause.toQuery(field)).toList());
        }

        @Override
        public List<Needle> needles() {
            return needlesOf(clauses);
        }
    }

    record Any(List<Clause> clauses) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.any(
                    clauses.stream().map(clause -> clause.toQuery(field)).toList());
        }

        @Override
        public List<Needle> needles() {
            return needlesOf(clauses);
        }
    }

    record Not(Clause clause) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.without(Queries.weighted(Queries.hasText(field), 0), clause.toQuery(field));
        }

        @Override
        public List<Needle> needles() {
            return List.of();
        }
    }

    static List<Needle> needlesOf(List<? extends Clause> clauses) {
        List<Needle> needles = new ArrayList<>();
        for (Clause clause : clauses) {
            needles.addAll(clause.needles());
        }
        return needles;
    }
}
