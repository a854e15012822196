package dev.precedent.indexer.team.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.excerpt.RedactedEntry;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Project;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryDocuments;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.WorktreeLayouts;
import dev.precedent.core.text.redact.Mask;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.team.cluster.DocumentTerms;
import dev.precedent.indexer.team.cluster.EpochMillis;
import dev.precedent.indexer.team.cluster.Fields;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.cluster.PublishedEntry;
import dev.precedent.indexer.team.cluster.PublishedSession;
import dev.precedent.indexer.team.cluster.TeamDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the masked documents of one session. */
final class SessionDocuments {
    /** An entry that may be published. The hash changes whenever its document would. */
    record Item(String id, long hash, EntryRow row, long call, boolean opening) {}

    private final History history;
    private final Masking masking;
    private final Redactor redactor;
    private final Member member;
    private final Session session;
    private final Project project;
    private final List<SourceKey> lineage;

    /** All that every document of the session depends on. */
    private final String common;

    SessionDocuments(History history, Masking masking, Member member, Session session) {
        this.history = history;
        this.masking = masking;
        this.member = member;
        this.session = session;
        redactor = masking.redactor();
        project = requireNonNull(history.sessions().projects().of(session));
        lineage = Stream.concat(Stream.of(session), history.sessions().ancestors(session).stream())
                .map(one -> member.keyInTeam(one.key()))
                .toList();
        common = List.of(
                        Schema.VERSION,
                        masking.description(),
                        session.kind(),
                        String.valueOf(session.project()),
                        project.repository(),
                        lineage)
                .toString();
    }

    SourceKey key() {
        return lineage.getFirst();
    }

    long version() {
        return hash(session.toString());
    }

    /** Never one of the values that {@link Marks} reserves. */
    private long hash(String text) {
        return Hashes.of(common, text) >>> 1 | 1;
    }

    /** Reads no long text, since a checksum stands for each. */
    List<Item> items() throws IOException {
        EntryReader outlines = new EntryReader(history.reader(), (source, line, slice) -> slice.toString());
        List<Item> items = new ArrayList<>();
        boolean opened = false;
        for (Checkpoint source : session.sources()) {
            Map<Long, Long> calls = new HashMap<>();
            for (EntryRow row : outlines.rowsOf(source.key())) {
                if (masking.publishes(row)) {
                    Entry entry = outlines.load(row);
                    Entry.Location at = entry.location();
                    calls.put(entry.identity().key(), PublishedEntry.keyAt(at.line(), at.part()));
                    boolean opening = !opened
                            && session.named()
                            && row.role() == Role.USER
                            && session.transcripts().contains(source);
                    opened |= opening;
                    items.add(new Item(
                            TeamDocument.entryId(member, at.source(), at.line(), at.part()),
                            hash(entry + " " + history.isAbandoned(entry) + (opening ? session.title() : "")),
                            row,
                            entry.tool() == null
                                    ? 0
                                    : calls.getOrDefault(entry.tool().call(), 0L),
                            opening));
                }
            }
        }
        return items;
    }

    TeamDocument entry(Item item, BiConsumer<Entry, Mask> masked) throws IOException {
        Entry original = history.entries().load(item.row());
        Entry.Location at = original.location();
        Entry entry = RedactedEntry.of(
                original, redactor.redact(original.text(), mask -> masked.accept(original, mask)), redactor);
        Entry.Metadata metadata = entry.metadata();
        // A hash of the whole text would let a reader test guesses at what was masked.
        long copy = entry.text().equals(original.text())
                ? original.identity().copy()
                : Hashes.of(Long.toString(metadata.clock()), entry.text());
        PublishedEntry published = new PublishedEntry(
                at.source(),
                at.line(),
                at.part(),
                at.column(),
                copy,
                EpochMillis.of(metadata.time()),
                metadata.clock(),
                metadata.turn(),
                metadata.message(),
                metadata.model(),
                metadata.branch(),
                metadata.delegated(),
                history.isAbandoned(original),
                entry.role(),
                entry.subtype(),
                entry.tool() == null ? null : entry.tool().resultOf(item.call()),
                entry.text());
        DocumentTerms terms = terms(metadata.clock())
                .text(Fields.ofLocal(EntryDocuments.textField(entry)), published.text())
                .keyword(Fields.SOURCE, member.keyInTeam(at.source()).toString())
                .number(Fields.PLACE, item.row().sortKey())
                .number(Fields.TURN, metadata.turn())
                .number(Fields.MESSAGE, metadata.message());
        EntryDocuments.forEachKeyword(entry, (field, value) -> terms.keyword(Fields.ofLocal(field), value));
        return document(
                TeamDocument.Type.ENTRY,
                published,
                null,
                item.opening() ? terms.text(Fields.TITLE, requireNonNull(title())) : terms);
    }

    /** Names only the side files that have a published entry. */
    TeamDocument session(List<Item> items) {
        Set<SourceKey> used = items.stream().map(item -> item.row().source()).collect(toSet());
        List<PublishedSession.Part> sources = session.sources().stream()
                .filter(source -> source.key().equals(session.key())
                        || !source.source().name().side()
                        || used.contains(source.key()))
                .map(this::part)
                .toList();
        PublishedSession details = new PublishedSession(
                redactor.line(session.id()),
                redactor.line(session.subagent()),
                session.kind(),
                redactor.optionalLine(session.project()),
                project.hasRemote(),
                checkouts(),
                title(),
                session.named(),
                redactor.optionalLine(session.parentId()),
                EpochMillis.of(session.started()),
                EpochMillis.of(session.ended()),
                session.models().stream().map(redactor::line).toList(),
                session.counts(),
                sources,
                items.size(),
                version());
        DocumentTerms terms = terms(requireNonNullElse(details.ended(), 0L))
                .keyword(Fields.NAMES, details.subagent().isEmpty() ? details.id() : details.subagent())
                .keyword(Fields.WHOLE_TITLE, requireNonNullElse(details.title(), ""));
        sources.forEach(source -> terms.keyword(Fields.NAMES, source.key().toString())
                .keyword(Fields.NAMES, member.keyInTeam(source.key()).toString()));
        return document(TeamDocument.Type.SESSION, null, details, terms);
    }

    private PublishedSession.Part part(Checkpoint checkpoint) {
        Source source = checkpoint.source();
        return new PublishedSession.Part(
                source.key(),
                redactor.line(source.path()),
                checkpoint.position().lastLine(),
                checkpoint.isPlainText(),
                source.name().side(),
                session.transcripts().contains(checkpoint),
                source.onDisk(),
                source.replaces());
    }

    /** Only those that hold the session's folder. */
    private List<String> checkouts() {
        String folder = session.project();
        return folder == null
                ? List.of()
                : Stream.of(
                                project.roots().stream().filter(root -> RecordedPaths.contains(root, folder)),
                                WorktreeLayouts.of(folder).map(WorktreeLayouts.Layout::worktree).stream(),
                                Stream.ofNullable(session.repository() == null ? null : folder))
                        .flatMap(tops -> tops)
                        .map(top -> RecordedPaths.comparable(redactor.line(asIn(folder, top))))
                        .distinct()
                        .sorted()
                        .toList();
    }

    /** The same part of the folder as it is written, since masking may depend on the case of letters. */
    private static String asIn(String folder, String top) {
        String written = RecordedPaths.normalize(folder);
        return written.regionMatches(true, 0, top, 0, top.length()) ? written.substring(0, top.length()) : written;
    }

    private @Nullable String title() {
        return session.title() == null ? null : redactor.redact(session.title());
    }

    private DocumentTerms terms(long clock) {
        return new DocumentTerms()
                .keyword(Fields.KIND, session.kind().label())
                .keyword(
                        Fields.FOLDER,
                        RecordedPaths.comparable(redactor.line(requireNonNullElse(session.project(), ""))))
                .number(Fields.CLOCK, clock);
    }

    private TeamDocument document(
            TeamDocument.Type type,
            @Nullable PublishedEntry entry,
            @Nullable PublishedSession details,
            DocumentTerms terms) {
        return new TeamDocument(
                type,
                member.owner(),
                member.machine(),
                session.agent(),
                redactor.line(project.repository()),
                key(),
                lineage,
                entry,
                details,
                null,
                terms.values());
    }
}
