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
 * Asks the index which entries could hold a plain text. It may name too many, and never too few.
 *
 * <p>Each run of ASCII letters and digits in the text is part of a word. Punctuation beside the run shows where that word
 * starts or ends, and so whether it can be looked up or must be searched for among all words.
 */
final class IndexPrefilter {
    private static final int SHORTEST = 3;

    /** Reading so many entries is quicker than reading all words. */
    private static final int FEW = 300;

    /** A term this long may be only the start of its word, even if composing its accents has shortened it. */
    private static final int MAYBE_CUT = Tokenizer.MAX_TERM_LENGTH * 3 / 4;

    private record Run(String letters, boolean starts, boolean ends) {
        /** A mark that follows in the text would change the word's spelling, but not its unaccented one. */
        List<String> spellings() {
            String start = letters.substring(0, Math.min(letters.length(), MAYBE_CUT));
            return List.of(start, Folding.PREFIX + start);
        }
    }

    private final History history;
    private final Deadline deadline;

    private IndexPrefilter(History history, Deadline deadline) {
        this.history = history;
        this.deadline = deadline;
    }

    /** The documents that may hold one of the texts; null if any may. Too few once the deadline has passed. */
    static @Nullable BitSet candidates(History history, List<String> literals, Deadline deadline) throws IOException {
        BitSet all = new BitSet();
        for (String literal : literals) {
            BitSet some = new IndexPrefilter(history, deadline).holding(runs(literal.toLowerCase(Locale.ROOT)));
            if (some == null) {
                return null;
            }
            all.or(some);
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

    private @Nullable BitSet holding(List<Run> runs) throws IOException {
        List<Query> known = new ArrayList<>();
        String longestOther = "";
        for (Run run : runs) {
            if (run.starts() && (run.ends() || run.letters().length() >= SHORTEST)) {
                known.add(lookUp(run));
            } else if (run.letters().length() > longestOther.length()) {
                longestOther = run.letters();
            }
        }
        BitSet found = known.isEmpty() ? null : Queries.matches(history.searcher(), Queries.all(known));
        if (longestOther.length() < SHORTEST || (found != null && found.cardinality() <= FEW)) {
            return found;
        }
        BitSet within = withinAnyWord(longestOther);
        if (found != null) {
            within.and(found);
        }
        return within;
    }

    private static Query lookUp(Run run) {
        List<Query> ways = new ArrayList<>();
        for (String field : Schema.TEXTS) {
            for (String spelling : run.spellings()) {
                boolean whole = run.ends() && run.letters().length() <= MAYBE_CUT;
                ways.add(whole ? Queries.term(field, spelling) : new PrefixQuery(new Term(field, spelling)));
            }
        }
        return Queries.any(ways);
    }

    private BitSet withinAnyWord(String letters) throws IOException {
        byte[] wanted = letters.getBytes(US_ASCII);
        BitSet all = new BitSet();
        Parallel.map(history.reader().leaves(), segment -> withinAnyWord(wanted, segment))
                .forEach(all::or);
        return all;
    }

    private BitSet withinAnyWord(byte[] wanted, LeafReaderContext segment) throws IOException {
        BitSet found = new BitSet();
        Bits live = segment.reader().getLiveDocs();
        for (String field : deadline.passed() ? List.<String>of() : Schema.TEXTS) {
            TermsEnum terms = Terms.getTerms(segment.reader(), field).iterator();
            PostingsEnum postings = null;
            while (nextHolding(terms, wanted)) {
                postings = terms.postings(postings, PostingsEnum.NONE);
                for (int doc = postings.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = postings.nextDoc()) {
                    found.set(segment.docBase + doc, live == null || live.get(doc));
                }
            }
        }
        return found;
    }

    private static boolean nextHolding(TermsEnum terms, byte[] wanted) throws IOException {
        for (BytesRef term = terms.next(); term != null; term = terms.next()) {
            if (term.length >= MAYBE_CUT || holds(term, wanted)) {
                return true;
            }
        }
        return false;
    }

    private static boolean holds(BytesRef term, byte[] wanted) {
        for (int at = term.offset, last = at + term.length - wanted.length; at <= last; at++) {
            if (term.bytes[at] == wanted[0]
                    && Arrays.equals(term.bytes, at, at + wanted.length, wanted, 0, wanted.length)) {
                return true;
            }
        }
        return false;
    }
}
