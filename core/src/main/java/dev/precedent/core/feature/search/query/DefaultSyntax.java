package dev.precedent.core.feature.search.query;

import dev.precedent.core.model.PrecedentException;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses the default syntax. Precedence is {@code NOT}, then explicit or implicit {@code AND}, then {@code OR}. An
 * operator without operands is a word and a stray parenthesis is ignored, so there are no syntax errors.
 */
final class DefaultSyntax {
    private static final int MAX_DEPTH = 32;

    private final List<QueryLexer.Token> tokens;
    private final Vocabulary vocabulary;
    private int at;
    private int depth;

    private DefaultSyntax(List<QueryLexer.Token> tokens, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        this.tokens = tokens;
    }

    /** The top-level clauses. Words and phrases outside any operator stay {@link QueryTerm}s. */
    static List<Clause> parse(String input, Vocabulary vocabulary) {
        DefaultSyntax parser = new DefaultSyntax(QueryLexer.tokens(input, vocabulary), vocabulary);
        List<Clause> clauses = new ArrayList<>();
        while (parser.at < parser.tokens.size()) {
            clauses.addAll(parser.disjunction());
            parser.at++;
        }
        return clauses;
    }

    private List<Clause> disjunction() {
        List<Clause> first = conjunction();
        List<Clause> others = new ArrayList<>();
        while (is(at, QueryLexer.Symbol.OR)) {
            at++;
            List<Clause> next = conjunction();
            if (!next.isEmpty()) {
                others.add(new Clause.All(next));
            }
        }
        if (others.isEmpty()) {
            return first;
        }
        others.addFirst(new Clause.All(first));
        return List.of(new Clause.Any(others));
    }

    private List<Clause> conjunction() {
        List<Clause> clauses = new ArrayList<>();
        while (at < tokens.size() && !is(at, QueryLexer.Symbol.CLOSE)) {
            boolean joins = !clauses.isEmpty() && startsOperand(at + 1);
            if (joins && is(at, QueryLexer.Symbol.OR)) {
                break;
            }
            if (joins && is(at, QueryLexer.Symbol.AND)) {
                at++;
                List<Clause> both = new ArrayList<>(List.of(clauses.removeLast()));
                both.addAll(operand());
                clauses.add(new Clause.All(both));
            } else {
                clauses.addAll(operand());
            }
        }
        return clauses;
    }

    private List<Clause> operand() {
        QueryLexer.Token token = tokens.get(at++);
        if (token instanceof QueryLexer.Text(QueryTerm queryTerm)) {
            return List.of(queryTerm);
        }
        boolean negates = token == QueryLexer.Symbol.NOT && startsOperand(at);
        if (!negates && token != QueryLexer.Symbol.OPEN) {
            return List.of(QueryTerm.word(token.toString(), vocabulary).orElseThrow());
        }
        if (++depth > MAX_DEPTH) {
            throw new PrecedentException(
                    PrecedentException.Kind.LIMIT,
                    "The query nests more than %d levels deep. Simplify it.".formatted(MAX_DEPTH));
        }
        List<Clause> inner = negates ? operand() : disjunction();
        at += negates ? 0 : 1;
        depth--;
        // Parentheses around plain words are only punctuation, so they add no clause.
        return negates && !inner.isEmpty() ? List.of(new Clause.Not(new Clause.All(inner))) : inner;
    }

    private boolean startsOperand(int index) {
        return index < tokens.size()
                && (tokens.get(index) instanceof QueryLexer.Text
                        || is(index, QueryLexer.Symbol.OPEN)
                        || is(index, QueryLexer.Symbol.NOT));
    }

    private boolean is(int index, QueryLexer.Symbol symbol) {
        return index < tokens.size() && tokens.get(index) == symbol;
    }
}
