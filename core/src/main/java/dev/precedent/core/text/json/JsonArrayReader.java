package dev.precedent.core.text.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the items of a JSON array one at a time, so that the array may be of any size. A lone object is one item. */
public final class JsonArrayReader implements Closeable {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    /** Stands for the items before the offset at which reading resumes. */
    private static final byte[] EARLIER_ITEMS = "[0".getBytes(UTF_8);

    private final JsonReader reader = new JsonReader();
    private final JsonParser parser;
    private final long shift;
    private long offset;

    /** @param offset 0, or an earlier reader's {@link #offset} in the same bytes */
    public JsonArrayReader(InputStream bytes, long offset) throws IOException {
        this.offset = offset;
        bytes.skipNBytes(offset);
        byte[] start = offset > 0 ? EARLIER_ITEMS : bytes.readNBytes(BYTE_ORDER_MARK.length);
        if (Arrays.equals(start, BYTE_ORDER_MARK)) {
            Arrays.fill(start, (byte) ' ');
        }
        shift = offset > 0 ? offset - start.length : 0;
        parser = JsonReader.FACTORY.createParser(new SequenceInputStream(new ByteArrayInputStream(start), bytes));
        if (offset > 0) {
            parser.nextToken();
            parser.nextToken();
        }
    }

    /** Null after the last item. */
    public @Nullable Json next() throws IOException {
        try {
            boolean atTop = parser.getParsingContext().inRoot();
            JsonToken token = parser.nextToken();
            if (atTop && token == JsonToken.START_ARRAY) {
                token = parser.nextToken();
            }
            if (token == null || token == JsonToken.END_ARRAY) {
                return null;
            }
            Json item = reader.current(parser);
            offset = parser.getParsingContext().inRoot()
                    ? 0
                    : shift + parser.currentLocation().getByteOffset();
            return item;
        } catch (JsonProcessingException e) {
            throw new IOException("not valid JSON after byte " + offset, e);
        }
    }

    /** Where the last item ended. */
    public long offset() {
        return offset;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
