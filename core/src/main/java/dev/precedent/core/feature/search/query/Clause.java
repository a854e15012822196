package dev.precedent.core.feature.search.query;

import dev.precedent.core.index.Queries;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Query;

/** A node of a parsed query. */
public sealed interface Clause permits QueryTerm, Clause.All, Clause.Any, Clause.Not {
    Query toQuery(String field);

    /** The words and phrases that are not negated. */
    List<QueryTerm> queryTerms();

    record All(List<Clause> clauses) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.all(
                    clauses.stream().map(clause -> clause.toQuery(field)).toList());
        }

        @Override
        public List<QueryTerm> queryTerms() {
            return queryTermsOf(clauses);
        }
    }

    record Any(List<Clause> clauses) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.any(
                    clauses.stream().map(clause -> clause.toQuery(field)).toList());
        }

        @Override
        public List<QueryTerm> queryTerms() {
            return queryTermsOf(clauses);
        }
    }

    record Not(Clause clause) implements Clause {
        @Override
        public Query toQuery(String field) {
            return Queries.without(Queries.weighted(Queries.hasText(field), 0), clause.toQuery(field));
        }

        @Override
        public List<QueryTerm> queryTerms() {
            return List.of();
        }
    }

    static List<QueryTerm> queryTermsOf(List<? extends Clause> clauses) {
        List<QueryTerm> queryTerms = new ArrayList<>();
        for (Clause clause : clauses) {
            queryTerms.addAll(clause.queryTerms());
        }
        return queryTerms;
    }
}
