package dev.precedent.core.feature.excerpt;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.ToolUse;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds redacted excerpts and session summaries. Caches the summaries, so it is not thread-safe. */
public final class ExcerptFactory {
    private static final int TITLE_LENGTH = 100;
    /** A title that a person or the agent has set is shown whole, unless it is longer than any agent makes one. */
    private static final int NAME_LENGTH = 160;

    private final History history;
    private final Redactor redactor;
    private final Map<SourceKey, SessionSummary> summaries = new HashMap<>();

    public ExcerptFactory(History history, Redactor redactor) {
        this.history = history;
        this.redactor = redactor;
    }

    public Redactor redactor() {
        return redactor;
    }

    public SessionSummary summary(Session session) {
        return summaries.computeIfAbsent(session.key(), key -> {
            Session parent = history.sessions().parent(session);
            Project project = history.sessions().projects().of(session);
            return new SessionSummary(
                    key,
                    redactor.line(session.id()),
                    session.agent(),
                    session.kind(),
                    redactor.optionalLine(session.project()),
                    project == null ? null : redactor.line(project.repository()),
                    session.title() == null
                            ? null
                            : Unicode.abbreviate(
                                    session.named()
                                            ? redactor.redact(session.title())
                                            : Headlines.of(redactor.redact(session.title())),
                                    session.named() ? NAME_LENGTH : TITLE_LENGTH),
                    session.started(),
                    session.ended(),
                    session.models().isEmpty()
                            ? null
                            : redactor.line(session.models().getLast()),
                    session.counts().messages(),
                    redactor.line(session.latest().path()),
                    parent == null ? null : parent.key(),
                    session.latest().onDisk(),
                    redactor.optionalLine(history.ownerOf(session)));
        });
    }

    /** The start of an entry, cut between words at about this length. */
    public Excerpt beginning(Entry entry, int length) throws IOException {
        return of(entry, TextBoundaries.from(entry.text(), 0, length));
    }

    /** The redacted text of {@link #beginning}, for a caller that needs no citation. */
    public String beginningText(Entry entry, int length) {
        return redactor.redact(entry.text(), TextBoundaries.from(entry.text(), 0, length), List.of())
                .text();
    }

    public Excerpt of(Entry entry, Span span) throws IOException {
        return of(entry, List.of(span), List.of(), List.of());
    }

    /**
     * Builds an excerpt with one fragment for each span of the entry's text.
     *
     * @param marks the ranges to highlight, sorted, as offsets into the entry's text
     */
    public Excerpt of(Entry entry, List<Span> spans, List<Span> marks, List<Ref> copies) throws IOException {
        List<Fragment> fragments = new ArrayList<>();
        for (Span span : spans) {
            Redactor.Redacted redacted = redactor.redact(entry.text(), span, marks);
            Span source = redacted.source();
            Ref rest = source.end() < entry.text().length() ? locate(entry, source.end()) : null;
            boolean endsCommand = entry.command()
                    .filter(command -> command.end() == source.end())
                    .isPresent();
            fragments.add(new Fragment(
                    locate(entry, source.start()),
                    redacted.text(),
                    redacted.marks(),
                    source.start() > 0,
                    rest != null && !endsCommand,
                    rest));
        }
        SourceKey source = entry.location().source();
        ToolUse tool = entry.tool();
        return new Excerpt(
                summary(history.sessions().of(source)),
                redactor.line(history.newestGeneration(source).source().path()),
                entry.location().part(),
                entry.metadata().time(),
                entry.role(),
                entry.subtype(),
                tool == null || tool.name().isEmpty() ? null : redactor.line(tool.name()),
                entry.outcome(),
                fragments,
                copies,
                caveats(entry));
    }

    private Set<Excerpt.Caveat> caveats(Entry entry) throws IOException {
        Set<Excerpt.Caveat> caveats = EnumSet.noneOf(Excerpt.Caveat.class);
        if (history.isAbandoned(entry)) {
            caveats.add(Excerpt.Caveat.ABANDONED);
        }
        if (history.isGone(entry)) {
            caveats.add(Excerpt.Caveat.GONE);
        }
        if (entry.superseded()) {
            caveats.add(Excerpt.Caveat.SUPERSEDED);
        }
        if (entry.metadata().delegated()) {
            caveats.add(Excerpt.Caveat.SUBAGENT);
        }
        return caveats;
    }

    public boolean isPlainText(SourceKey source) {
        return history.checkpoint(source).isPlainText();
    }

    /** Converts an index into the entry's text to a ref. */
    public Ref locate(Entry entry, int index) {
        Entry.Location location = entry.location();
        String text = entry.text();
        if (!isPlainText(location.source())) {
            return new Ref(location.source(), location.line(), location.column() + text.codePointCount(0, index));
        }
        long line = location.line();
        int lineStart = 0;
        for (int at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) {
            line++;
            lineStart = at + 1;
        }
        return new Ref(location.source(), line, text.codePointCount(lineStart, index));
    }

    /** Converts a ref to an index into the entry's text: 0 if it is before the entry, the text's length if after. */
    public int indexOf(Entry entry, Ref ref) {
        String text = entry.text();
        if (!isPlainText(ref.source())) {
            return Unicode.advance(text, 0, ref.offset() - entry.location().column());
        }
        int at = 0;
        for (long line = entry.location().line(); line < ref.line() && at < text.length(); line++) {
            int end = text.indexOf('\n', at);
            at = end < 0 ? text.length() : end + 1;
        }
        return Unicode.advance(text, at, ref.offset());
    }
}
