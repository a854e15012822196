package dev.precedent.core.feature.search.query;

import dev.precedent.core.text.Tokenizer;
import java.io.IOException;
import java.io.StringWriter;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.util.UnicodeUtil;

/**
 * Produces the same terms as the index, with offsets. The index stacks a word's terms on one position; here they take
 * consecutive positions, and words start {@link #STRIDE} apart, so that a query can require an order within a word.
 */
public final class HighlightAnalyzer extends Analyzer {
    /** More than twice the number of terms that one word can have. */
    static final int STRIDE = 32;

    @Override
    protected TokenStreamComponents createComponents(String field) {
        return new TokenStreamComponents(new Source());
    }

    private static final class Source extends org.apache.lucene.analysis.Tokenizer {
        private final Tokenizer tokens = new Tokenizer();
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final OffsetAttribute offset = addAttribute(OffsetAttribute.class);
        private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
        private int stacked;

        @Override
        public void reset() throws IOException {
            super.reset();
            StringWriter text = new StringWriter();
            input.transferTo(text);
            tokens.reset(text.toString());
        }

        @Override
        public boolean incrementToken() {
            if (!tokens.next()) {
                return false;
            }
            boolean word = tokens.kind() == Tokenizer.Kind.WORD;
            increment.setPositionIncrement(word ? STRIDE - stacked : 1);
            stacked = word ? 0 : stacked + 1;
            term.setLength(UnicodeUtil.UTF8toUTF16(tokens.bytes(), term.resizeBuffer(tokens.bytes().length)));
            // A part keeps its word's offsets, since a mark inside an identifier is hard to read and to copy.
            if (tokens.kind() != Tokenizer.Kind.PART) {
                offset.setOffset(tokens.start(), tokens.end());
            }
            return true;
        }
    }
}
