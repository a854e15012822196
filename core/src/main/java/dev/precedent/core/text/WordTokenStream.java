package dev.precedent.core.text;

import java.io.IOException;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** {@link Tokenizer} as Lucene takes them. Reusable, by one thread. */
public final class WordTokenStream extends TokenStream {
    private final Tokenizer words = new Tokenizer();
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);

    public WordTokenStream of(String text) {
        words.reset(text);
        return this;
    }

    @Override
    public boolean incrementToken() {
        if (!words.next()) {
            return false;
        }
        term.setBytesRef(words.bytes());
        increment.setPositionIncrement(words.kind() == Tokenizer.Kind.WORD ? 1 : 0);
        return true;
    }

    @Override
    public void close() throws IOException {
        words.reset("");
        super.close();
    }
}
