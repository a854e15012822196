package dev.precedent.core.text.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineReaderTest {
    @Test
    void onlyANewlineEndsALine() throws IOException {
        assertThat(lines(new LineReader(stream("a\r\n\né\rb")))).containsExactly("a\r\n", "\n", "é\rb");
    }

    @Test
    void aLineMayBeLongerThanTheBuffer() throws IOException {
        String line = "x".repeat(1 << 20) + "\n";
        assertThat(lines(new LineReader(stream("a\n" + line + "b\n")))).containsExactly("a\n", line, "b\n");
    }

    @Test
    void readingStopsAtTheGivenLength() throws IOException {
        assertThat(lines(new LineReader(stream("one\ntwo\n"), 6))).containsExactly("one\n", "tw");
    }

    @Test
    void aStreamShorterThanTheGivenLengthIsAnError() {
        assertThatThrownBy(() -> lines(new LineReader(stream("one\n"), 5))).isInstanceOf(EOFException.class);
    }

    @ParameterizedTest
    @CsvSource({"UTF-16,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-8,false"})
    void utf16IsDetectedWithOrWithoutAByteOrderMark(Charset charset, boolean expected) throws IOException {
        assertThat(new LineReader(new ByteArrayInputStream("{\"a\":1}".getBytes(charset))).looksLikeUtf16())
                .isEqualTo(expected);
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static List<String> lines(LineReader reader) throws IOException {
        List<String> lines = new ArrayList<>();
        while (reader.next()) {
            String line = new String(reader.bytes(), reader.start(), reader.end() - reader.start(), UTF_8);
            lines.add(reader.terminated() ? line + "\n" : line);
        }
        return lines;
    }
}
