package dev.precedent.indexer.sync;

import dev.precedent.core.adapter.State;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.discover.Repositories;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Whether a new source may enter the store. It is decided before a byte of it is archived. */
enum Admission {
    GRANTED,
    REFUSED,
    /** Its project is not known yet. */
    DEFERRED;

    private static final int SAMPLE_BYTES = 8 << 20;

    interface Content {
        InputStream open() throws IOException;
    }

    static Admission of(Round round, Found file, SourceName name, Content content) throws IOException {
        if (round.policy.tombstones().covers(name)) {
            return REFUSED;
        }
        if (!round.policy.excludesAny()) {
            return GRANTED;
        }
        if (name.side()) {
            if (round.sources.hasTranscriptFor(name)) {
                return GRANTED;
            }
            boolean arriving = round.plan.changed().stream()
                    .map(Found::name)
                    .anyMatch(other -> other != null
                            && !other.side()
                            && Sources.session(other).equals(Sources.session(name)));
            if (arriving) {
                round.retryAfterOthers();
            }
            return arriving ? DEFERRED : REFUSED;
        }
        String recorded = project(name, content);
        String project = recorded == null ? Repositories.projectBeside(name, file.path()) : recorded;
        if (project == null) {
            return file.mark().size() == 0 || Plan.isStill(file, round.now) ? grantedUnlessEmpty(file) : DEFERRED;
        }
        return round.policy.excludes(project) ? REFUSED : GRANTED;
    }

    /** An empty file is looked at again when it grows. */
    private static Admission grantedUnlessEmpty(Found file) {
        return file.mark().size() == 0 ? REFUSED : GRANTED;
    }

    private static @Nullable String project(SourceName name, Content content) throws IOException {
        try (InputStream in = content.open()) {
            byte[] sample = in.readNBytes(SAMPLE_BYTES);
            Checkpoint start = Checkpoint.start(new Source(name, 0, "", null), new Extent(sample.length, 0, 0));
            Decoder decoder = new Decoder(Agents.reading(name), start, new State(), null);
            return decoder.decode(new ByteArrayInputStream(sample), sample.length)
                    .checkpoint()
                    .facts()
                    .project();
        }
    }
}
