package dev.precedent.core.feature.grep;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Parallel;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.text.Folding;
import dev.precedent.core.text.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Uses the index to find the entries that may contain a literal string. It has false positives, but no false negatives.
 *
 * <p>Each run of ASCII letters and digits in the literal is part of an indexed term. A run after a delimiter starts a
 * term, and can use a term or prefix query. Any other run needs a scan of the term dictionary.
 */
final class IndexPrefilter {
    private static final int MIN_RUN_LENGTH = 3;

    /** Up to this many candidates, matching them all is faster than scanning the term dictionary. */
    private static final int FEW_CANDIDATES = 300;

    /** A term this long may be truncated. Below the tokenizer's limit, since composing accents shortens terms. */
    private static final int MAYBE_TRUNCATED_LENGTH = Tokenizer.MAX_TERM_LENGTH * 3 / 4;

    private record Run(String letters, boolean startsTerm, boolean endsTerm) {
        /** A combining mark after the run would change the exact term, so the folded term is looked up too. */
        List<String> terms() {
            String start = letters.substring(0, Math.min(letters.length(), MAYBE_TRUNCATED_LENGTH));
            return List.of(start, Folding.PREFIX + start);
        }
    }

    private final History history;
    private final Deadline deadline;

    private IndexPrefilter(History history, Deadline deadline) {
        this.history = history;
        this.deadline = deadline;
    }

    /** The documents that may contain one of the literals; null if all may. Incomplete once the deadline has passed. */
    static @Nullable BitSet candidates(History history, List<String> literals, Deadline deadline) throws IOException {
        BitSet all = new BitSet();
        for (String literal : literals) {
            BitSet documents =
                    new IndexPrefilter(history, deadline).documentsWith(runs(literal.toLowerCase(Locale.ROOT)));
            if (documents == null) {
                return null;
            }
            all.or(documents);
        }
        return literals.isEmpty() ? null : all;
    }

    private static List<Run> runs(String literal) {
        List<Run> runs = new ArrayList<>();
        for (Matcher run = Pattern.compile("[a-z0-9]+").matcher(literal); run.find(); ) {
            runs.add(new Run(run.group(), isAscii(literal, run.start() - 1), isAscii(literal, run.end())));
        }
        return runs;
    }

    private static boolean isAscii(String text, int index) {
        return index >= 0 && index < text.length() && text.charAt(index) < 0x80;
    }

    private @Nullable BitSet documentsWith(List<Run> runs) throws IOException {
        List<Query> lookups = new ArrayList<>();
        String longestOther = "";
        for (Run run : runs) {
            if (run.startsTerm() && (run.endsTerm() || run.letters().length() >= MIN_RUN_LENGTH)) {
                lookups.add(lookupQuery(run));
            } else if (run.letters().length() > longestOther.length()) {
                longestOther = run.letters();
            }
        }
        BitSet found = lookups.isEmpty() ? null : Queries.matches(history.searcher(), Queries.all(lookups));
        if (longestOther.length() < MIN_RUN_LENGTH || (found != null && found.cardinality() <= FEW_CANDIDATES)) {
            return found;
        }
        BitSet scanned = scanTerms(longestOther);
        if (found != null) {
            scanned.and(found);
        }
        return scanned;
    }

    private static Query lookupQuery(Run run) {
        List<Query> clauses = new ArrayList<>();
        for (String field : Schema.TEXTS) {
            for (String spelling : run.terms()) {
                boolean whole = run.endsTerm() && run.letters().length() <= MAYBE_TRUNCATED_LENGTH;
                clauses.add(whole ? Queries.term(field, spelling) : new PrefixQuery(new Term(field, spelling)));
            }
        }
        return Queries.any(clauses);
    }

    private BitSet scanTerms(String letters) throws IOException {
        byte[] wanted = letters.getBytes(US_ASCII);
        BitSet all = new BitSet();
        Parallel.map(history.reader().leaves(), segment -> scanTerms(wanted, segment))
                .forEach(all::or);
        return all;
    }

    private BitSet scanTerms(byte[] wanted, LeafReaderContext segment) throws IOException {
        BitSet found = new BitSet();
        Bits live = segment.reader().getLiveDocs();
        for (String field : deadline.passed() ? List.<String>of() : Schema.TEXTS) {
            TermsEnum terms = Terms.getTerms(segment.reader(), field).iterator();
            PostingsEnum postings = null;
            while (nextTermContaining(terms, wanted)) {
                postings = terms.postings(postings, PostingsEnum.NONE);
                for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                    found.set(segment.docBase + doc, live == null || live.get(doc));
                }
            }
        }
        return found;
    }

    private static boolean nextTermContaining(TermsEnum terms, byte[] wanted) throws IOException {
        for (BytesRef term = terms.next(); term != null; term = terms.next()) {
            if (term.length >= MAYBE_TRUNCATED_LENGTH || contains(term, wanted)) {
                return true;
            }
        }
        return false;
    }

    private static boolean contains(BytesRef term, byte[] wanted) {
        for (int at = term.offset, last = at + term.length - wanted.length; at <= last; at++) {
            if (term.bytes[at] == wanted[0]
                    && Arrays.equals(term.bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
                return true;
            }
        }
        return false;
    }
}
