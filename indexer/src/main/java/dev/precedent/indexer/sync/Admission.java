package dev.precedent.indexer.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.precedent.core.adapter.State;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.discover.Repositories;
import dev.precedent.indexer.store.Tombstones;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Scanner;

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
        boolean anyForgotten = !round.policy.tombstones().lines().isEmpty();
        if (!round.policy.excludesAny() && (name.side() || !anyForgotten)) {
            return GRANTED;
        }
        if (name.side()) {
            if (round.sources.hasTranscriptFor(name)) {
                return isExcluded(round, name) ? REFUSED : GRANTED;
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
        Checkpoint opening = opening(name, content);
        if (anyForgotten && isCopyOfForgotten(opening, round.policy.tombstones(), content)) {
            return REFUSED;
        }
        if (!round.policy.excludesAny()) {
            return GRANTED;
        }
        String recorded = opening.facts().project();
        String project = recorded == null ? Repositories.projectBeside(name, file.path()) : recorded;
        if (project == null) {
            return file.mark().size() == 0 || Plan.isStill(file, round.now) ? grantedUnlessEmpty(file) : DEFERRED;
        }
        return round.policy.excludes(project) ? REFUSED : GRANTED;
    }

    /** Whether a session that is already in the store has been excluded since. Nothing more of it is taken. */
    static boolean isExcluded(Round round, SourceName name) {
        String project = round.policy.excludesAny() ? round.sources.projectOf(name) : null;
        return project != null && round.policy.excludes(project);
    }

    /** Under another session's name a copy looks like a fork, but no record in it is that session's own. */
    private static boolean isCopyOfForgotten(Checkpoint opening, Tombstones tombstones, Content content)
            throws IOException {
        SourceName name = opening.source().name();
        if (tombstones.covers(opening)) {
            return true;
        }
        if (opening.facts().session() != null
                || !tombstones.coversSession(name.agent(), opening.facts().parent())) {
            return false;
        }
        try (Scanner text = new Scanner(content.open(), ISO_8859_1)) {
            return text.useDelimiter("\"").tokens().noneMatch(name.session()::equals) && text.ioException() == null;
        }
    }

    /** An empty file is looked at again when it grows. */
    private static Admission grantedUnlessEmpty(Found file) {
        return file.mark().size() == 0 ? REFUSED : GRANTED;
    }

    /** What the start of the content says. */
    private static Checkpoint opening(SourceName name, Content content) throws IOException {
        try (InputStream in = content.open()) {
            byte[] sample = in.readNBytes(SAMPLE_BYTES);
            Checkpoint start = Checkpoint.start(new Source(name, 0, "", null), new Extent(sample.length, 0, 0));
            Decoder decoder = new Decoder(Agents.reading(name), start, new State(), null);
            return decoder.decode(new ByteArrayInputStream(sample), sample.length)
                    .checkpoint();
        }
    }
}
