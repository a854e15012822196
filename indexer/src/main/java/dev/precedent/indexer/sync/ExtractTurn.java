package dev.precedent.indexer.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.precedent.core.adapter.Extraction;
import dev.precedent.core.adapter.State;
import dev.precedent.core.agents.Agents;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceName;
import dev.precedent.indexer.archive.SourceLog;
import dev.precedent.indexer.discover.Found;
import dev.precedent.indexer.tail.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The turn of a file that is rewritten in place or holds several sessions. Its new records are archived as lines. */
final class ExtractTurn implements Extraction {
    /** The adapter's word for how a source stood when it was last read. Only a cache: a rebuild loses it. */
    private static final String VERSIONS = "extracted";

    private final Round round;
    private final Found file;
    private final SourceName name;
    private final Map<String, Pending> pending = new LinkedHashMap<>();
    private final Set<String> present = new HashSet<>();
    private long bytes;
    private boolean complete = true;

    /** One source's records that the archive lacks. A record may stand twice, so the known ones are counted. */
    private record Pending(
            SourceName name,
            @Nullable Checkpoint known,
            State state,
            Map<Long, Integer> archived,
            ByteArrayOutputStream lines) {}

    ExtractTurn(Round round, Found file, SourceName name) {
        this.round = round;
        this.file = file;
        this.name = name;
    }

    void take() throws IOException {
        if (!extract()) {
            return;
        }
        for (Pending source : pending.values()) {
            store(source);
        }
        for (Checkpoint source : round.catalog.checkpoints()) {
            Source known = source.source();
            if (known.onDisk()
                    && known.path().equals(file.mark().path())
                    && !present.contains(known.name().identity())
                    && round.claim(known.key())) {
                round.markGone(source);
            }
        }
        if (complete) {
            round.index.put(round.policy.excludesAny() ? file.mark().passedOver(round.policy.version()) : file.mark());
        }
    }

    private boolean extract() throws IOException {
        try {
            try {
                Agents.require(name.agent()).extract(file.path(), name, this);
            } catch (MalformedException malformed) {
                if (!Plan.isStill(file, round.now)) {
                    return false;
                }
                for (String line : Extraction.text(file.path()).lines().toList()) {
                    add(name, line);
                }
            }
            return true;
        } catch (IOException | LinkageError e) {
            throw new UnreadableException(e);
        }
    }

    @Override
    public boolean wants(SourceName source, String version) {
        present.add(source.identity());
        Pending records = pending(source);
        boolean unchanged = records.known() != null
                && isInPlace(records.known())
                && records.state().get(VERSIONS, "").equals(version);
        boolean full = bytes > round.options.turnBytes();
        if ((unchanged && !round.options.verify()) || round.policy.tombstones().covers(source) || full) {
            pending.remove(source.identity());
            if (full && !unchanged) {
                leaveUnfinished();
            }
            return false;
        }
        records.state().put(VERSIONS, "", version);
        return true;
    }

    @Override
    public void add(SourceName source, String line) {
        present.add(source.identity());
        Pending records = pending(source);
        byte[] record = line.getBytes(UTF_8);
        if (records.archived().merge(Hashes.of(record, 0, record.length), -1, Integer::sum) < 0) {
            records.lines().writeBytes(record);
            records.lines().write('\n');
            bytes += record.length;
        }
    }

    private Pending pending(SourceName source) {
        return pending.computeIfAbsent(source.identity(), identity -> {
            Checkpoint known = round.sources.named(source).stream()
                    .max(comparing(this::isInPlace))
                    .orElse(null);
            try {
                State state = known == null ? new State() : round.stateOf(known);
                Map<Long, Integer> archived = new HashMap<>();
                state.recordHashes().forEach(hash -> archived.merge(hash, 1, Integer::sum));
                return new Pending(source, known, state, archived, new ByteArrayOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private boolean isInPlace(Checkpoint known) {
        return known.source().onDisk()
                && known.source().path().equals(file.mark().path());
    }

    private void store(Pending source) throws IOException {
        byte[] lines = source.lines().toByteArray();
        Checkpoint known = source.known();
        if (Admission.isExcluded(round, source.name())) {
            return;
        }
        if (known == null) {
            Admission admission = Admission.of(round, file, source.name(), () -> new ByteArrayInputStream(lines));
            complete &= admission != Admission.DEFERRED;
            if (admission != Admission.GRANTED) {
                return;
            }
            known = round.sources.create(source.name(), file.mark().path(), null);
        } else if (lines.length == 0
                && !known.isBehind()
                && isInPlace(known)
                && source.state().keys(VERSIONS).isEmpty()) {
            return;
        }
        if (!round.claim(known.key())) {
            leaveUnfinished();
            return;
        }
        try (SourceLog log = round.open(known)) {
            if (log == null) {
                leaveUnfinished();
                return;
            }
            // Which records are new can be told only from an index that has seen all of the log.
            if (known.isBehind() || !log.extent().equals(known.extent())) {
                source.state().remove(VERSIONS, "");
                leaveUnfinished();
            } else {
                log.note(log.source().seenAt(file.mark().path()));
                append(lines, log);
            }
            round.index(known, log, source.state(), true);
        }
    }

    private void append(byte[] lines, SourceLog log) throws IOException {
        for (int at = 0; at < lines.length; at += SourceLog.CHUNK) {
            byte[] chunk = Arrays.copyOfRange(lines, at, Math.min(lines.length, at + SourceLog.CHUNK));
            // These bytes are no prefix of any file, so there is nothing to recognise them by.
            log.append(chunk, chunk.length, new Extent(log.extent().length() + chunk.length, 0, 0));
        }
        round.totals.read(file, lines.length);
    }

    private void leaveUnfinished() {
        complete = false;
        round.leaveUnfinished();
    }
}
