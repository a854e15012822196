package dev.precedent.core.feature.search.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a query into words, phrases, operators and parentheses. An unpaired quote is text. */
final class QueryLexer {
    enum Symbol implements Token {
        AND,
        OR,
        NOT,
        OPEN,
        CLOSE
    }

    sealed interface Token permits Symbol, Text {}

    record Text(QueryTerm queryTerm) implements Token {}

    private final String input;
    private final Vocabulary vocabulary;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private QueryLexer(String input, Vocabulary vocabulary) {
        this.input = input;
        this.vocabulary = vocabulary;
    }

    static List<Token> tokens(String input, Vocabulary vocabulary) {
        QueryLexer lexer = new QueryLexer(input.replace('“', '"').replace('”', '"'), vocabulary);
        while (lexer.at < input.length()) {
            lexer.step();
        }
        return lexer.tokens;
    }

    private void step() {
        char c = input.charAt(at);
        int closingQuote = c == '"' ? input.indexOf('"', at + 1) : -1;
        if (isSpace(c)) {
            at++;
        } else if (c == '(' || c == ')') {
            tokens.add(c == '(' ? Symbol.OPEN : Symbol.CLOSE);
            at++;
        } else if (closingQuote > 0) {
            phrase(closingQuote);
        } else {
            word();
        }
    }

    private void phrase(int closingQuote) {
        String text = input.substring(at + 1, closingQuote);
        at = closingQuote + 1;
        int slop = 0;
        if (at + 1 < input.length() && input.charAt(at) == '~' && Character.isDigit(input.charAt(at + 1))) {
            for (at++; at < input.length() && Character.isDigit(input.charAt(at)); at++) {
                slop = Math.min(1_000_000, slop * 10 + Character.digit(input.charAt(at), 10));
            }
        }
        add(QueryTerm.phrase(text, slop, vocabulary));
    }

    /** Parentheses that open inside a word, as in {@code run(x)}, belong to it. */
    private void word() {
        int start = at;
        for (int depth = 0; at < input.length() && !isSpace(input.charAt(at)); at++) {
            depth += input.charAt(at) == '(' ? 1 : input.charAt(at) == ')' ? -1 : 0;
            if (depth < 0) {
                break;
            }
        }
        String word = input.substring(start, at);
        switch (word) {
            case "AND" -> tokens.add(Symbol.AND);
            case "OR" -> tokens.add(Symbol.OR);
            case "NOT" -> tokens.add(Symbol.NOT);
            default ->
                add(
                        isPrefix(word)
                                ? QueryTerm.prefix(word.substring(0, word.length() - 1), vocabulary)
                                : QueryTerm.word(word, vocabulary));
        }
    }

    private static boolean isPrefix(String word) {
        return word.length() > 1
                && word.endsWith("*")
                && !word.startsWith("*")
                && Character.isLetterOrDigit(word.codePointBefore(word.length() - 1));
    }

    private void add(Optional<QueryTerm> queryTerm) {
        queryTerm.ifPresent(found -> tokens.add(new Text(found)));
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
