package dev.precedent.core.text;

import java.io.IOException;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** Adapts {@link Tokenizer} for indexing. Reusable, but not thread-safe. */
public final class WordTokenStream extends TokenStream {
    private final Tokenizer tokens = new Tokenizer();
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);

    public WordTokenStream of(String text) {
        tokens.reset(text);
        return this;
    }

    @Override
    public boolean incrementToken() {
        if (!tokens.next()) {
            return false;
        }
        term.setBytesRef(tokens.bytes());
        increment.setPositionIncrement(tokens.kind() == Tokenizer.Kind.WORD ? 1 : 0);
        return true;
    }

    @Override
    public void close() throws IOException {
        tokens.reset("");
        super.close();
    }
}
