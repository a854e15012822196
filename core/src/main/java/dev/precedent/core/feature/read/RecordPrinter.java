package dev.precedent.core.feature.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.core.index.History;
import dev.precedent.core.index.LinesInContext;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.redact.JsonRedactor;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/** Prints a session's original records. */
public record RecordPrinter(History history, OriginalRecords originals, Redactor redactor) {

    public interface Sink {
        void write(byte[] bytes, int offset, int length);
    }

    /**
     * Writes the records and returns their count. With redaction off, they are copied byte for byte. If the name is the
     * key of one of a session's other sources, only that source is written.
     */
    public long write(String name, Sink sink) throws IOException {
        Session session = history.sessions().require(name);
        Checkpoint named =
                SourceKey.parse(name).map(history.catalog()::checkpoint).orElse(null);
        List<Checkpoint> sources =
                named == null || named.key().equals(session.key()) ? session.transcripts() : List.of(named);
        LongAdder count = new LongAdder();
        AtomicBoolean lineOpen = new AtomicBoolean();
        for (Checkpoint source : sources) {
            if (lineOpen.getAndSet(false)) {
                sink.write(new byte[] {'\n'}, 0, 1);
            }
            if (redactor.masksNothing()) {
                originals.forEachExactLine(source, (number, bytes, start, length) -> {
                    sink.write(bytes, start, length);
                    lineOpen.set(bytes[start + length - 1] != '\n');
                    count.increment();
                    return true;
                });
            } else {
                boolean plainText = source.isPlainText();
                LinesInContext.forEach(originals, source, (number, text, line) -> {
                    String redacted = plainText
                            ? redactor.redactWithin(text, withoutTrailingSpace(text, line))
                            : redactJson(text.stripTrailing());
                    byte[] bytes = (redacted + "\n").getBytes(UTF_8);
                    sink.write(bytes, 0, bytes.length);
                    count.increment();
                    return true;
                });
            }
        }
        return count.sum();
    }

    private static Span withoutTrailingSpace(String text, Span line) {
        return new Span(
                line.start(),
                line.start()
                        + text.substring(line.start(), line.end())
                                .stripTrailing()
                                .length());
    }

    private String redactJson(String line) {
        return JsonReader.parse(line)
                .map(record -> new JsonRedactor(redactor).redact(record).toString())
                .orElseGet(() -> redactor.redact(line));
    }
}
