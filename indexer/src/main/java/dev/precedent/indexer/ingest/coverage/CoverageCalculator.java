package dev.precedent.indexer.ingest.coverage;

import static java.util.Comparator.comparing;

import dev.precedent.core.index.FileCounts;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.ingest.discover.DiscoveredFile;
import dev.precedent.indexer.ingest.discover.Listing;
import dev.precedent.indexer.ingest.sync.ReadView;
import dev.precedent.indexer.store.RememberedPaths;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.archive.Quarantine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Computes the {@link Coverage} of one query. */
public final class CoverageCalculator {
    private final ReadView view;
    private final History history;
    private final Scope scope;
    /** Keyed by file and offset, since a file can be both changed and behind. */
    private final Map<String, Gap> gaps = new TreeMap<>();

    private CoverageCalculator(ReadView view, History history, Scope scope) {
        this.view = view;
        this.history = history;
        this.scope = scope;
    }

    public static Coverage of(ReadView view, History history, Scope scope, Store store, Redactor redactor)
            throws IOException {
        return new CoverageCalculator(view, history, scope).measure(store, redactor);
    }

    private Coverage measure(Store store, Redactor redactor) throws IOException {
        Listing listing = view.remaining().listing();
        FileCounts selected = scope.fileCounts();
        for (Checkpoint source : history.catalog().unfinished()) {
            addGapsOf(source, history.sessions().of(source.key()));
        }

        addUnreadFiles();
        view.originals().damage().forEach(this::add);
        for (Listing.Unreadable folder : listing.unreadable()) {
            if (scope.mayNeed(folder.agent(), null, null)) {
                add(folder.gap());
            }
        }
        for (Path file : new Quarantine(store).files()) {
            add(Gap.damaged(0, 1).in(file.toString()));
        }
        RememberedPaths.damage(store).forEach(this::add);
        if (view.needsRebuild()) {
            add(new Gap(store.archive().toString(), Gap.Reason.PENDING, 0, 1, "the index must be rebuilt"));
        }
        List<Gap> listed = gaps.values().stream()
                .sorted(comparing(gap -> gap.reason() == Gap.Reason.PENDING))
                .limit(Coverage.MAX_GAPS)
                .map(gap -> new Gap(
                        redactor.line(gap.file()),
                        gap.reason(),
                        gap.offset(),
                        gap.line(),
                        redactor.optionalLine(gap.detail())))
                .toList();
        // Excluded and forgotten transcripts count as found.
        boolean noHistory = history.catalog().checkpoints().isEmpty()
                && gaps.isEmpty()
                && listing.files().values().stream()
                        .noneMatch(file -> file.name() != null
                                && !file.name().side()
                                && !file.name().isPromptLog()
                                && file.stamp().size() > 0)
                && Tombstones.of(store).isEmpty();
        return new Coverage(
                selected.files(),
                selected.unparsed(),
                gaps.size(),
                listed,
                scope.undatedSessions(),
                noHistory
                        ? listing.roots().stream()
                                .map(root -> redactor.line(root.toString()))
                                .toList()
                        : List.of(),
                view.unarchived() == null ? null : view.unarchived().redacted(redactor::line),
                null);
    }

    private void addGapsOf(Checkpoint source, Session session) {
        boolean replaced = history.catalog().isReplaced(source.key());
        boolean pending = source.isBehind() || source.endsInHalfLine();
        if (!scope.mayNeed(session.agent(), session, null)) {
            return;
        }
        String path = source.source().path();
        for (Gap gap : source.facts().gaps()) {
            // A newer generation may fix an unreadable line, but need not contain lost data.
            if (!replaced || gap.isDamage()) {
                add(gap.in(path));
            }
        }
        if (pending) {
            String detail = source.isBehind() ? null : Gap.BEING_WRITTEN;
            add(new Gap(
                    path,
                    Gap.Reason.PENDING,
                    source.position().offset(),
                    source.position().line(),
                    detail));
        }
    }

    private void addUnreadFiles() {
        List<DiscoveredFile> changed = view.remaining().changed();
        if (changed.isEmpty()) {
            return;
        }
        Map<String, Checkpoint> byPath = new HashMap<>();
        for (Checkpoint source : history.catalog().checkpoints()) {
            if (!history.catalog().isReplaced(source.key())
                    && source.source().name().format() != SourceName.Format.SNAPSHOT) {
                byPath.put(source.source().path(), source);
            }
        }
        for (DiscoveredFile file : changed) {
            String path = file.stamp().path();
            Checkpoint known = byPath.get(path);
            Session session = known == null ? null : history.sessions().of(known.key());
            if (!scope.mayNeed(
                    file.name() == null ? null : file.name().agent(),
                    session,
                    file.stamp().modified())) {
                continue;
            }
            // A file that has not grown was rewritten or touched, so all of it is pending.
            ReadPosition position =
                    known == null || (file.stamp().size() <= known.extent().length() && !known.isBehind())
                            ? ReadPosition.START
                            : known.position();
            Gap failure = view.failures().get(path);
            String cause = failure != null
                    ? failure.detail()
                    : Files.isReadable(file.path()) || Files.notExists(file.path()) ? null : "permission denied";
            add(new Gap(
                    path,
                    cause == null ? Gap.Reason.PENDING : Gap.Reason.UNREADABLE,
                    position.offset(),
                    position.line(),
                    cause));
        }
    }

    private void add(Gap gap) {
        gaps.put(gap.file() + "\n" + gap.offset(), gap);
    }
}
