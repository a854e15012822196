package dev.precedent.core.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EventCollector;
import dev.precedent.core.agent.adapter.RawRecord;
import dev.precedent.core.agent.adapter.TextFile;
import dev.precedent.core.agent.snapshot.SnapshotAdapter;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.json.LineReader;
import dev.precedent.core.text.json.SkippedFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one stretch of one source. Use it once, on one thread. */
public final class Decoder {
    /** Plain text is one entry up to the first line break after this many bytes. */
    private static final int PIECE_BYTES = 4 << 20;

    private static final String UTF_16 = "saved as UTF-16; save it again as UTF-8";

    private final Adapter adapter;
    private final Checkpoint start;
    private final AdapterState state;
    private final EntryBuffer buffer;
    private final FactsBuilder facts;
    private final EntryAssembler recorder;
    private final JsonReader json = new JsonReader();

    private final SliceFinder quoting = new SliceFinder();
    private long offset;
    private long provisional;
    private boolean skipping;
    private @Nullable RecoveredEntries salvage;

    /** That of the record last read, in an extracted source. */
    private String rowId = "";

    public Decoder(Adapter adapter, Checkpoint start, AdapterState state, @Nullable IndexedEntries earlier) {
        this.adapter = adapter;
        this.start = start;
        this.state = state;
        buffer = new EntryBuffer(earlier);
        facts = new FactsBuilder(start.facts());
        recorder = new EntryAssembler(start, state, buffer, facts, quoting);
        offset = start.position().offset();
        skipping = start.position().skipping();
    }

    /**
     * Reads up to a limit.
     *
     * @param bytes the source from the checkpoint's offset on
     * @param limit the offset at which to stop, at most the source's length
     */
    public Batch decode(InputStream bytes, long limit) throws IOException {
        return decode(bytes, limit, Long.MAX_VALUE);
    }

    /**
     * The same, in a bounded number of records.
     *
     * @param mostRecords after which to stop early, since time and memory go with their number more than with their size */
    public Batch decode(InputStream bytes, long limit, long mostRecords) throws IOException {
        long scanned = limit;
        buffer.withdraw(start.position().provisional());
        LineReader lines = new LineReader(bytes, limit - offset);
        boolean atEnd = limit == start.extent().length();
        if (offset == 0 && lines.looksLikeUtf16()) {
            facts.gap(Gap.Reason.UNREADABLE, 0, 1, UTF_16);
        }
        if (facts.hasGap(UTF_16)) {
            offset = limit;
        } else if (start.source().name().layout() == SourceName.Format.TEXT) {
            readText(lines, atEnd);
        } else if (!readRecords(lines, atEnd, mostRecords)) {
            scanned = offset;
        }
        ReadPosition position = new ReadPosition(
                scanned, offset, recorder.line(), recorder.part(), recorder.column(), provisional, skipping);
        Checkpoint next = new Checkpoint(start.source(), start.extent(), position, facts.plus(buffer.counts()));
        return new Batch(
                next,
                state,
                buffer.entries(),
                recorder.quotes(),
                buffer.stale(),
                recorder.usage(),
                start.position().offset() > 0);
    }

    /** Notes that the stream stands in for bytes that are lost, before it delivers any line that they touch. */
    public void damaged(Gap gap, RecoveredEntries kept) {
        salvage = kept;
        if (!kept.isWholeAt(gap.offset())) {
            facts.gap(gap.reason(), gap.offset(), gap.line(), gap.detail());
        }
    }

    private Optional<List<Json>> salvaged(long line) {
        return salvage == null ? Optional.empty() : salvage.at(line);
    }

    /** Tells whether it got to the end of the stream. */
    private boolean readRecords(LineReader lines, boolean atEnd, long mostRecords) throws IOException {
        long records = 0;
        while (lines.next()) {
            if (++records > mostRecords) {
                return false;
            }
            long line = recorder.line();
            rowId = "";
            if (skipsOversized(lines)) {
                noteRow(lines, line);
                continue;
            }
            Optional<List<Json>> salvaged = salvaged(recorder.line());
            if (salvaged.isPresent() && (lines.terminated() || atEnd)) {
                salvaged.get().forEach(record -> readRecord(new SnapshotAdapter(Set.of()), record, () -> record));
                if (lines.terminated()) {
                    recorder.nextLine();
                }
            } else if (lines.terminated()) {
                readLine(lines.bytes(), lines.start(), lines.end(), true);
                recorder.nextLine();
            } else if (!atEnd) {
                return true;
            } else if (isWhole(lines.bytes(), lines.start(), lines.end())) {
                // Some finished files lack the final newline, so a whole object does not wait for one.
                readLine(lines.bytes(), lines.start(), lines.end(), true);
            } else {
                if (start.isSettled()) {
                    provisional = recorder.provisionalLine(
                            lossy(lines.bytes(), lines.start(), lines.end()).strip());
                }
                return true;
            }
            noteRow(lines, line);
            offset += lines.consumed();
        }
        return true;
    }

    private boolean isExtracted() {
        return start.source().name().layout() == SourceName.Format.SNAPSHOT;
    }

    /** A record without an id is a row of its own. */
    private void noteRow(LineReader lines, long line) {
        if (isExtracted() && lines.terminated()) {
            long hash = Hashes.of(lines.bytes(), lines.start(), lines.end() - lines.start());
            state.rows()
                    .merge(
                            rowId.isEmpty() ? line : Hashes.of(rowId),
                            new AdapterState.ArchivedRow(hash, List.of(line)),
                            (old, next) -> new AdapterState.ArchivedRow(
                                    hash,
                                    Stream.concat(old.lines().stream(), Stream.of(line))
                                            .toList()));
        }
    }

    private void readText(LineReader lines, boolean atEnd) throws IOException {
        TextFile file = adapter.textFile(start.source().name());
        ByteArrayOutputStream piece = new ByteArrayOutputStream();
        long lineCount = 0;
        long byteCount = 0;
        while (lines.next()) {
            boolean unreadable = skipping || lines.oversized();
            if (!unreadable) {
                Optional<List<Json>> salvaged = salvaged(recorder.line() + lineCount);
                if (salvaged.isPresent()) {
                    String text = salvaged.get().isEmpty()
                            ? ""
                            : salvaged.get().getFirst().text();
                    piece.writeBytes((text + (lines.terminated() ? "\n" : "")).getBytes(UTF_8));
                } else {
                    piece.write(lines.bytes(), lines.start(), lines.consumed());
                }
                byteCount += lines.consumed();
                lineCount += lines.terminated() ? 1 : 0;
            }
            if (unreadable || (lines.terminated() && piece.size() >= PIECE_BYTES)) {
                recorder.output(file, piece.toString(UTF_8), lineCount);
                offset += byteCount;
                byteCount = 0;
                piece.reset();
                lineCount = 0;
                skipsOversized(lines);
            }
        }
        if (atEnd && piece.size() > 0) {
            provisional = recorder.provisionalPiece(file, piece.toString(UTF_8));
        }
    }

    private boolean skipsOversized(LineReader lines) {
        if (!skipping && !lines.oversized()) {
            return false;
        }
        if (!skipping) {
            facts.gap(
                    Gap.Reason.OVERSIZED,
                    offset,
                    recorder.line(),
                    "a line of over %d MB".formatted(Limits.lineBytes() >> 20)
                            + (Limits.lineBytes() < Limits.LINE_BYTES
                                    ? "; with more memory, precedent rebuild may read it"
                                    : ""));
        }
        offset += lines.consumed();
        skipping = !lines.terminated();
        if (lines.terminated()) {
            recorder.nextLine();
        }
        return true;
    }

    /** A line is any number of objects and then perhaps garbage, because its first object may be read before the rest. */
    private void readLine(byte[] bytes, int from, int to, boolean asWritten) {
        for (int at = skipBlanks(bytes, from, to); at < to; at = skipBlanks(bytes, json.end(), to)) {
            Json record = json.first(bytes, at, to, adapter.pruning());
            if (record == null || !record.isObject()) {
                byte[] repaired = repaired(bytes, at, to);
                if (repaired == null) {
                    recorder.malformed(lossy(bytes, at, to));
                } else {
                    readLine(repaired, 0, repaired.length, false);
                }
                return;
            }
            int begin = at;
            quoting.enter(asWritten ? json.longStrings() : List.of(), bytes, offset - from);
            readRecord(
                    adapter,
                    record,
                    () -> requireNonNullElse(new JsonReader().first(bytes, begin, to, SkippedFields.NONE), record));
            quoting.leave();
        }
    }

    private void readRecord(Adapter reader, Json record, Supplier<Json> unpruned) {
        if (isExtracted() && UndoneLines.is(record)) {
            rowId = UndoneLines.ROW_ID;
            facts.abandonOnly(UndoneLines.ranges(record));
            return;
        }
        rowId = isExtracted() ? reader.rowId(start.source().name(), record) : "";
        EventCollector events = new EventCollector();
        try {
            reader.read(new RawRecord(start.source().name(), recorder.line(), record, unpruned), state, events);
        } catch (RuntimeException unexpectedShape) {
            // One odd record must not stop a sync. It stays searchable, and doctor counts it.
            events = new EventCollector();
            events.unknown(record.text("type") + " (failed to read)");
        }
        recorder.record(events, unpruned);
    }

    private boolean isWhole(byte[] bytes, int from, int to) {
        for (int at = skipBlanks(bytes, from, to); at < to; at = skipBlanks(bytes, json.end(), to)) {
            Json record = json.first(bytes, at, to, adapter.pruning());
            if (record == null || !record.isObject()) {
                byte[] repaired = repaired(bytes, at, to);
                return repaired != null && isWhole(repaired, 0, repaired.length);
            }
        }
        return true;
    }

    /** The bytes with U+FFFD for what is not UTF-8, or null if they need no repair. */
    private static byte @Nullable [] repaired(byte[] bytes, int from, int to) {
        byte[] valid = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
        return Arrays.equals(valid, 0, valid.length, bytes, from, to) ? null : valid;
    }

    private static String lossy(byte[] bytes, int from, int to) {
        int at = skipBlanks(bytes, from, to);
        return new String(bytes, at, to - at, UTF_8).replace('\0', ' ');
    }

    /** White space, byte order marks, and the NULs that a crash leaves where data never reached the disk. */
    private static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            byte b = bytes[at];
            if (b == ' ' || b == '\r' || b == '\t' || b == 0) {
                at++;
            } else if (b == (byte) 0xEF
                    && at + 2 < to
                    && bytes[at + 1] == (byte) 0xBB
                    && bytes[at + 2] == (byte) 0xBF) {
                at += 3;
            } else {
                break;
            }
        }
        return at;
    }
}
