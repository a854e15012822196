package dev.precedent.indexer.ingest.sync;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.json.LineReader;
import dev.precedent.indexer.store.Tombstones;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Decodes the start of a source, to find its session and project before it is stored. */
public record SourceHeader(Checkpoint checkpoint, Content content) {
    private static final int SAMPLE_BYTES = 8 << 20;

    public interface Content {
        InputStream open() throws IOException;
    }

    static SourceHeader of(SourceName name, Content content) throws IOException {
        try (InputStream in = content.open()) {
            byte[] sample = in.readNBytes(SAMPLE_BYTES);
            Checkpoint start = Checkpoint.start(new Source(name, 0, "", null), new Extent(sample.length, 0, 0));
            Decoder decoder = new Decoder(Agents.forSource(name), start, new AdapterState(), null);
            return new SourceHeader(
                    decoder.decode(new ByteArrayInputStream(sample), sample.length)
                            .checkpoint(),
                    content);
        }
    }

    public static boolean isForgotten(SourceName name, Content content, Tombstones tombstones) throws IOException {
        return !tombstones.isEmpty()
                && mayHoldConversation(name)
                && of(name, content).isForgotten(tombstones);
    }

    /** A side file in line format may be a transcript that its agent set aside. */
    public static boolean mayHoldConversation(SourceName name) {
        return !name.side() || name.format() == SourceName.Format.LINES;
    }

    /** A renamed copy looks like a fork, but a fork's last record carries its own session id. */
    boolean isForgotten(Tombstones tombstones) throws IOException {
        SourceName name = checkpoint.source().name();
        SourceFacts facts = checkpoint.facts();
        boolean namesOthers = facts.parent() != null
                || (facts.session() != null && !facts.session().equals(name.session()));
        return tombstones.covers(checkpoint) || (namesOthers && tombstones.coversSession(name.agent(), lastWriter()));
    }

    private @Nullable String lastWriter() throws IOException {
        Adapter adapter = Agents.forSource(checkpoint.source().name());
        JsonReader json = new JsonReader();
        String last = null;
        try (InputStream in = content.open()) {
            for (LineReader lines = new LineReader(in); lines.next(); ) {
                Json record = json.first(lines.bytes(), lines.start(), lines.end(), adapter.skippedFields());
                String writer = record == null ? "" : adapter.writerOf(record);
                last = writer.isEmpty() ? last : writer;
            }
        }
        return last;
    }
}
