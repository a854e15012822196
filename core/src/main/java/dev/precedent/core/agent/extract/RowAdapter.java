package dev.precedent.core.agent.extract;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.RecordSink;
import dev.precedent.core.agent.adapter.Sample;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An adapter for a format that cannot be tailed. A subclass extracts {@link Rows}, and maps each {@link Row} to events. */
public abstract class RowAdapter implements Adapter {
    static final String UNKNOWN = "unknown";

    private final String agent;
    private final String prefix;

    /** @param format tells it from the agent's other formats. It is part of every ref's key, so it never changes */
    protected RowAdapter(String agent, String format) {
        this.agent = agent;
        prefix = format + ":";
    }

    /** Whether a file outside the roots is of this format. */
    protected abstract boolean recognises(Sample sample);

    /** Turns one row into events, under the rules of {@link Adapter#read}. */
    protected abstract void read(Row row, AdapterState state, EventCollector events);

    @Override
    public abstract void extract(Path file, SourceName name, RecordSink sink) throws IOException;

    @Override
    public final String agent() {
        return agent;
    }

    @Override
    public final boolean owns(SourceName source) {
        return source.name().startsWith(prefix);
    }

    protected final SourceName source(String session) {
        return source(session, session);
    }

    /** Names a session whose id is not unique among the format's sessions. */
    protected final SourceName source(String name, String session) {
        return SourceName.transcript(agent, prefix + name, session, SourceName.Format.SNAPSHOT);
    }

    /** Names a file that holds several sessions. */
    protected final SourceName container() {
        return source("");
    }

    @Override
    public final @Nullable SourceName detect(Sample sample) {
        if (!recognises(sample)) {
            return null;
        }
        SourceName known = identify(sample.file());
        String path = sample.file().toString();
        return known != null && known.isDistinctive() ? known : source(path, Long.toHexString(Hashes.of(path)));
    }

    @Override
    public final String rowId(SourceName source, Json record) {
        return Rows.rowId(record);
    }

    @Override
    public final void read(RawRecord record, AdapterState state, EventCollector events) {
        Json json = record.json();
        if (!json.get("kind").isString() || json.get("kind").is(UNKNOWN)) {
            events.unknown("(unknown shape)", json.get("data").or(json));
        } else {
            read(
                    new Row(record.source().session(), json.text("kind"), json.text("id"), json.get("data")),
                    state,
                    events);
        }
    }
}
