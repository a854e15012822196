package dev.precedent.indexer.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.precedent.core.adapter.State;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.store.Tombstones;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Scanner;

/** What the start of a source says about it, before the source is let into the store. */
public record SourceStart(Checkpoint checkpoint, Content content) {
    private static final int SAMPLE_BYTES = 8 << 20;

    /** A source's bytes from the first. */
    public interface Content {
        InputStream open() throws IOException;
    }

    static SourceStart of(SourceName name, Content content) throws IOException {
        try (InputStream in = content.open()) {
            byte[] sample = in.readNBytes(SAMPLE_BYTES);
            Checkpoint start = Checkpoint.start(new Source(name, 0, "", null), new Extent(sample.length, 0, 0));
            Decoder decoder = new Decoder(Agents.reading(name), start, new State(), null);
            return new SourceStart(
                    decoder.decode(new ByteArrayInputStream(sample), sample.length)
                            .checkpoint(),
                    content);
        }
    }

    public static boolean isOfForgotten(SourceName name, Content content, Tombstones tombstones) throws IOException {
        return !tombstones.lines().isEmpty()
                && !name.side()
                && of(name, content).isOfForgotten(tombstones);
    }

    /** Under another session's name a copy looks like a fork, but no record in it is that session's own. */
    boolean isOfForgotten(Tombstones tombstones) throws IOException {
        SourceName name = checkpoint.source().name();
        if (tombstones.covers(checkpoint)) {
            return true;
        }
        boolean named = checkpoint.facts().session() != null || name.layout() == SourceName.Layout.SNAPSHOT;
        if (named || !tombstones.coversSession(name.agent(), checkpoint.facts().parent())) {
            return false;
        }
        try (Scanner text = new Scanner(content.open(), ISO_8859_1)) {
            return text.useDelimiter("\"").tokens().noneMatch(name.session()::equals) && text.ioException() == null;
        }
    }
}
