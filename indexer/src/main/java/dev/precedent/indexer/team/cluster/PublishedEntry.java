package dev.precedent.indexer.team.cluster;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Unicode;
import org.jspecify.annotations.Nullable;

/**
 * A masked entry. The components mean what they do in {@link Entry}.
 *
 * @param source its key in the owner's store
 * @param time in milliseconds
 * @param tool its {@code call} is the {@link #keyAt key} of the call
 */
public record PublishedEntry(
        SourceKey source,
        long line,
        int part,
        int column,
        long copy,
        @Nullable Long time,
        long clock,
        long turn,
        long message,
        @Nullable String model,
        @Nullable String branch,
        boolean delegated,
        boolean abandoned,
        Role role,
        @Nullable String subtype,
        @Nullable ToolUse tool,
        String text) {
    private static final int MAX_TEXT_LENGTH = 100_000;

    private static final long MAX_LINE = 1L << 40;

    public PublishedEntry {
        requireNonNull(source);
        requireNonNull(role);
        TeamDocument.require(line > 0
                && line < MAX_LINE
                && part >= 0
                && column >= 0
                && column < Integer.MAX_VALUE - MAX_TEXT_LENGTH
                && message >= 0
                && message < MAX_LINE);
        subtype = subtype != null && TeamDocument.isName(subtype) ? subtype : null;
        text = cut(text);
        model = model == null ? null : PublishedSession.line(model);
        branch = branch == null ? null : PublishedSession.line(branch);
        tool = tool == null
                ? null
                : new ToolUse(
                        PublishedSession.line(tool.name()),
                        PublishedSession.lines(tool.labels()),
                        tool.outcome(),
                        PublishedSession.lines(tool.targets()),
                        PublishedSession.lines(tool.edited()),
                        tool.commands().stream().map(PublishedEntry::cut).toList(),
                        tool.call(),
                        tool.viewsFiles());
    }

    private static String cut(String text) {
        return Unicode.wellFormed(
                text.length() <= MAX_TEXT_LENGTH
                        ? text
                        : text.substring(0, Unicode.boundary(text, MAX_TEXT_LENGTH - 1)) + "…");
    }

    /** Stands for an entry's own key, which is a hash of text that may hold a secret. */
    public static long keyAt(long line, int part) {
        return Hashes.of(line + ":" + part);
    }

    /** The entry as one of the source with this key. */
    public Entry in(SourceKey key) {
        return new Entry(
                new Entry.Identity(keyAt(line, part), copy, 0),
                new Entry.Location(key, line, part, column),
                new Entry.Metadata(EpochMillis.toInstant(time), clock, turn, message, -1, model, branch, delegated),
                role,
                subtype,
                tool,
                text,
                false,
                false);
    }
}
