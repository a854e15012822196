package dev.precedent.core.agent.adapter;

import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.util.Set;

/** Receives the records of a file that cannot be tailed. Those that the archive already holds are dropped. */
public interface RecordSink {
    /**
     * Whether a source needs reading. An adapter that can detect changes cheaply calls this first.
     *
     * @param version any text that changes when the records do
     */
    boolean wants(SourceName source, String version);

    /** Whether the archive has a version of a row, for an adapter that can tell that the row has not changed. */
    boolean holds(SourceName source, String rowId);

    /** What the adapter noted when it last read all of this file; empty if all must be read again. */
    String bookmark();

    /** Notes how far the file has been read. It is kept only if all that was wanted gets archived. */
    void bookmark(String position);

    /** Where {@link #stopIfFull} stopped in this file, if it is unchanged since; else 0. */
    long resumeOffset();

    /** Returns true if enough was read for one commit. The file is then extracted again, from this offset. */
    boolean stopIfFull(long offset);

    /** Returns true if the file changed so recently that it may be half-written. It is then extracted again later. */
    boolean waitForWriter();

    /** Call it when a session's project could not be looked up. Returns true if it must wait, since it may be excluded. */
    boolean waitForProject(SourceName source);

    /** Adds one line to a source. A file that holds several sessions names a source for each. */
    void add(SourceName source, String line);

    void add(SourceName source, Json record);

    /** Marks all {@linkplain Adapter#rowId rows} that a source ever had as abandoned, except these. */
    void undoAllBut(SourceName source, Set<String> rowIds);

    /** The file has the wrong format. It may be half-written, so it is retried before being indexed as text. */
    final class MalformedException extends IOException {
        public MalformedException() {
            super("not valid JSON");
        }
    }
}
