package dev.precedent.core.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.adapter.EncodedData;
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

/** Decodes one range of a source into a {@link Batch}. Single-use and not thread-safe. */
public final class Decoder {
    /** A plain text file is split into entries at the first line break after this many bytes. */
    private static final int PIECE_BYTES = 4 << 20;

    /** The pictures in a longer line are dropped as it is read, and take no memory. */
    private static final int LONG_LINE = 4 << 20;

    private static final String UTF_16 = "saved as UTF-16; save it again as UTF-8";

    private final Adapter adapter;
    private final Checkpoint start;
    private final AdapterState state;
    private final EntryBuffer buffer;
    private final FactsBuilder facts;
    private final EntryAssembler assembler;
    private final JsonReader json = new JsonReader();

    private final SliceFinder sliceFinder = new SliceFinder();
    private long offset;
    private long provisional;
    private boolean skipping;
    private @Nullable RecoveredEntries recovered;

    /** The row id of the last record read, in a {@code SNAPSHOT} source. */
    private String rowId = "";

    public Decoder(Adapter adapter, Checkpoint start, AdapterState state, @Nullable IndexedEntries indexed) {
        this.adapter = adapter;
        this.start = start;
        this.state = state;
        buffer = new EntryBuffer(indexed);
        facts = new FactsBuilder(start.facts());
        assembler = new EntryAssembler(start, state, buffer, facts, sliceFinder);
        offset = start.position().offset();
        skipping = start.position().skipping();
    }

    /**
     * Decodes up to a byte offset.
     *
     * @param bytes the source from the checkpoint's offset on
     * @param limit the offset at which to stop, at most the source's length
     */
    public Batch decode(InputStream bytes, long limit) throws IOException {
        return decode(bytes, limit, Long.MAX_VALUE);
    }

    /** Also stops after {@code maxRecords}, since time and memory depend more on their number than on their size. */
    public Batch decode(InputStream bytes, long limit, long maxRecords) throws IOException {
        long scanned = limit;
        buffer.withdraw(start.position().provisional());
        LineReader lines = new LineReader(bytes, limit - offset);
        if (start.source().name().format() == SourceName.Format.LINES) {
            lines.shortening(EncodedData::shorten, LONG_LINE);
        }
        boolean atEnd = limit == start.extent().length();
        if (offset == 0 && lines.looksLikeUtf16()) {
            facts.gap(Gap.Reason.UNREADABLE, 0, 1, UTF_16);
        }
        if (facts.hasGap(UTF_16)) {
            offset = limit;
        } else if (start.isPlainText()) {
            readText(lines, atEnd);
        } else if (!readRecords(lines, atEnd, maxRecords)) {
            scanned = offset;
        }
        ReadPosition position = new ReadPosition(
                scanned, offset, assembler.line(), assembler.part(), assembler.column(), provisional, skipping);
        Checkpoint next = new Checkpoint(start.source(), start.extent(), position, facts.build(buffer.counts()));
        return new Batch(
                next,
                state,
                buffer.entries(),
                assembler.slices(),
                buffer.stale(),
                assembler.usage(),
                start.position().offset() > 0);
    }

    /** Reports lost bytes. Call it before the stream delivers any line that they overlap. */
    public void damaged(Gap gap, RecoveredEntries entries) {
        recovered = entries;
        if (!entries.isWholeAt(gap.offset())) {
            facts.gap(gap.reason(), gap.offset(), gap.line(), gap.detail());
        }
    }

    private Optional<List<Json>> recoveredAt(long line) {
        return recovered == null ? Optional.empty() : recovered.at(line);
    }

    /** Returns false if it stopped at the record limit. */
    private boolean readRecords(LineReader lines, boolean atEnd, long maxRecords) throws IOException {
        long records = 0;
        while (lines.next()) {
            if (++records > maxRecords) {
                return false;
            }
            long line = assembler.line();
            rowId = "";
            if (skipOversized(lines)) {
                trackRow(lines, line);
                continue;
            }
            Optional<List<Json>> replacement = recoveredAt(assembler.line());
            if (replacement.isPresent() && (lines.terminated() || atEnd)) {
                replacement.get().forEach(record -> readRecord(new SnapshotAdapter(Set.of()), record, () -> record));
                if (lines.terminated()) {
                    assembler.nextLine();
                }
            } else if (lines.terminated()) {
                readLine(lines);
                assembler.nextLine();
            } else if (!atEnd) {
                return true;
            } else if (isComplete(lines.bytes(), lines.start(), lines.end())) {
                // Some finished files lack the final newline, so a complete object counts as a line.
                readLine(lines);
            } else {
                if (start.isSettled()) {
                    provisional = assembler.provisionalLine(
                            lossy(lines.bytes(), lines.start(), lines.end()).strip());
                }
                return true;
            }
            trackRow(lines, line);
            offset += lines.originalLength();
        }
        return true;
    }

    private boolean isSnapshot() {
        return start.source().name().format() == SourceName.Format.SNAPSHOT;
    }

    /** Tracks the lines and latest hash of each row. A record without an id is its own row. */
    private void trackRow(LineReader lines, long line) {
        if (isSnapshot() && lines.terminated()) {
            long hash = Hashes.of(lines.bytes(), lines.start(), lines.end() - lines.start());
            state.archivedRows()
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
                Optional<List<Json>> replacement = recoveredAt(assembler.line() + lineCount);
                if (replacement.isPresent()) {
                    String text = replacement.get().isEmpty()
                            ? ""
                            : replacement.get().getFirst().text();
                    piece.writeBytes((text + (lines.terminated() ? "\n" : "")).getBytes(UTF_8));
                } else {
                    piece.write(lines.bytes(), lines.start(), lines.consumed());
                }
                byteCount += lines.consumed();
                lineCount += lines.terminated() ? 1 : 0;
            }
            if (unreadable || (lines.terminated() && piece.size() >= PIECE_BYTES)) {
                assembler.addPiece(file, piece.toString(UTF_8), lineCount);
                offset += byteCount;
                byteCount = 0;
                piece.reset();
                lineCount = 0;
                skipOversized(lines);
            }
        }
        if (atEnd && piece.size() > 0) {
            provisional = assembler.provisionalPiece(file, piece.toString(UTF_8));
        }
    }

    private boolean skipOversized(LineReader lines) {
        if (!skipping && !lines.oversized()) {
            return false;
        }
        if (!skipping) {
            facts.gap(
                    Gap.Reason.OVERSIZED,
                    offset,
                    assembler.line(),
                    "a line of over %d MB".formatted(Limits.lineBytes() >> 20)
                            + (Limits.lineBytes() < Limits.LINE_BYTES
                                    ? "; with more memory, precedent rebuild may read it"
                                    : ""));
        }
        offset += lines.originalLength();
        skipping = !lines.terminated();
        if (lines.terminated()) {
            assembler.nextLine();
        }
        return true;
    }

    private void readLine(LineReader lines) {
        readLine(lines.bytes(), lines.start(), lines.end(), lines.originalLength() == lines.consumed());
    }

    /**
     * Accepts several objects and trailing garbage, since the first may be decoded before the rest is written.
     *
     * @param asWritten whether these are the source's exact bytes, to which a slice can point
     */
    private void readLine(byte[] bytes, int from, int to, boolean asWritten) {
        for (int at = skipBlanks(bytes, from, to); at < to; at = skipBlanks(bytes, json.end(), to)) {
            Json record = json.first(bytes, at, to, adapter.skippedFields());
            if (record == null || !record.isObject()) {
                byte[] repaired = repaired(bytes, at, to);
                if (repaired == null) {
                    assembler.malformed(lossy(bytes, at, to));
                } else {
                    readLine(repaired, 0, repaired.length, false);
                }
                return;
            }
            int begin = at;
            sliceFinder.startRecord(asWritten ? json.longStrings() : List.of(), bytes, offset - from);
            readRecord(
                    adapter,
                    record,
                    () -> requireNonNullElse(new JsonReader().first(bytes, begin, to, SkippedFields.NONE), record));
            sliceFinder.endRecord();
        }
    }

    private void readRecord(Adapter reader, Json record, Supplier<Json> full) {
        if (isSnapshot() && UndoneLines.is(record)) {
            rowId = UndoneLines.ROW_ID;
            facts.setAbandoned(UndoneLines.ranges(record));
            return;
        }
        rowId = isSnapshot() ? reader.rowId(start.source().name(), record) : "";
        EventCollector events = new EventCollector();
        try {
            reader.read(new RawRecord(start.source().name(), assembler.line(), record, full), state, events);
        } catch (RuntimeException unexpectedShape) {
            // One odd record must not stop a sync. It stays searchable, and doctor counts it.
            events = new EventCollector();
            events.unknown(record.text("type") + " (failed to read)");
        }
        assembler.record(events, full);
    }

    private boolean isComplete(byte[] bytes, int from, int to) {
        for (int at = skipBlanks(bytes, from, to); at < to; at = skipBlanks(bytes, json.end(), to)) {
            Json record = json.first(bytes, at, to, adapter.skippedFields());
            if (record == null || !record.isObject()) {
                byte[] repaired = repaired(bytes, at, to);
                return repaired != null && isComplete(repaired, 0, repaired.length);
            }
        }
        return true;
    }

    /** Replaces invalid UTF-8 with U+FFFD. Returns null if there is none. */
    private static byte @Nullable [] repaired(byte[] bytes, int from, int to) {
        byte[] valid = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
        return Arrays.equals(valid, 0, valid.length, bytes, from, to) ? null : valid;
    }

    private static String lossy(byte[] bytes, int from, int to) {
        int at = skipBlanks(bytes, from, to);
        return new String(bytes, at, to - at, UTF_8).replace('\0', ' ');
    }

    /** Skips white space, byte order marks, and the NULs that a crash leaves in place of unwritten data. */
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
