package dev.precedent.indexer.team.publish;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.cluster.TeamDocument;
import dev.precedent.indexer.team.cluster.TeamIndex;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Brings the cluster in step with one snapshot of the index.
 *
 * @param strict whether to mask personal data too
 */
public record Publisher(
        History history, Store store, Configuration configuration, Member member, Marks marks, boolean strict) {
    /** The setting that holds why the last run failed. */
    public static final String ERROR = "error";

    private static final String PUBLISHED = "published";

    public Publisher strictIf(boolean wanted) {
        return new Publisher(history, store, configuration, member, marks, strict || wanted);
    }

    public Removals removals() {
        return new Removals(history, store, configuration, member, marks);
    }

    /** Uses no network, and changes nothing. */
    public PublishReport dryRun(Approval approval) throws IOException {
        Selection selection = removals().selection();
        ChangeFinder changes = changes(approval);
        List<Session> shared = selection.shared(approval.shares());
        for (Session session : changes.changed(shared)) {
            changes.send(session, Destination.NONE);
        }
        return report(true, approval, changes, shared.size(), removals().waiting(selection), List.of());
    }

    /**
     * Removes what is unwanted, and sends what is new.
     *
     * @param compare whether to check the marks against the cluster first
     * @param until the time up to which the snapshot is complete; null if it is not
     */
    public PublishReport publish(TeamIndex index, Approval approval, boolean compare, @Nullable Instant until)
            throws IOException {
        OwnDocuments documents = new OwnDocuments(index, member, marks);
        if (compare) {
            index.createIfMissing();
            documents.compare(history.sessions()::has);
        } else {
            documents.readWithdrawals();
        }
        approval.save(marks);
        Machine.save(store, member.machine());
        List<PublishReport.Removed> removed = new ArrayList<>(removals().removeUnwanted(index));
        Selection selection = removals().selection();
        ChangeFinder changes = changes(approval);
        List<Session> shared = selection.shared(approval.shares());
        List<Session> changed = changes.changed(shared);
        Map<SourceKey, Marks.Row> rows = marks.sessions();
        documents.remove(changed.stream()
                .map(session -> rows.get(member.keyInTeam(session.key())))
                .filter(row -> row != null && row.version() == Marks.UNKNOWN)
                .map(Marks.Row::key)
                .toList());
        BulkSender sender = new BulkSender(index, marks);
        if (marks.setting(PUBLISHED).isEmpty() && !changed.isEmpty()) {
            sender.sendNow(List.of(TeamDocument.publisher(member, null)));
        }
        List<Object> barred = withdrawnAndForgotten();
        for (Session session : changed) {
            // The user may withdraw or forget a session during a long run.
            if (!barred.equals(withdrawnAndForgotten())) {
                barred = withdrawnAndForgotten();
                selection = removals().selection();
            }
            if (!selection.isWithdrawn(session)) {
                changes.send(session, sender);
            }
        }
        sender.flush();
        if (!changed.isEmpty()) {
            documents.readWithdrawals();
        }
        removed.addAll(removals().removeUnwanted(index));
        PublishReport report = report(
                false,
                approval,
                changes,
                shared.size(),
                removed,
                sender.refusals().stream().toList());
        if (until != null
                && report.problems().isEmpty()
                && (!shared.isEmpty() || !marks.setting(PUBLISHED).isEmpty())) {
            sender.sendNow(List.of(TeamDocument.publisher(member, until)));
            marks.set(PUBLISHED, until.toString());
        }
        marks.set(ERROR, String.join(" ", report.problems()));
        marks.commit();
        return report;
    }

    public TeamStatus.Own status(Redactor redactor) throws IOException {
        Selection selection = removals().selection();
        TeamSettings settings = configuration.team();
        Approval byHand = Approval.of(settings);
        List<Session> shared = selection.shared(settings.shares());
        int waiting = changes(byHand).changed(shared).size();
        List<TeamStatus.Share> shares = selection.shares().stream()
                .map(share -> new TeamStatus.Share(
                        redactor.line(share.value()),
                        share.projects().size() == 1
                                ? redactor.line(
                                        share.projects().iterator().next().repository())
                                : null,
                        selection.shared(List.of(share.value())).size(),
                        share.problem(history.sessions()).map(redactor::line).orElse(null)))
                .toList();
        Withdrawals withdrawals = removals().withdrawals();
        String error = marks.setting(ERROR);
        return new TeamStatus.Own(
                member.machine(),
                shares,
                Approval.of(marks).covers(byHand),
                shared.size() - waiting,
                marks.acceptedEntries().values().stream()
                        .mapToLong(Long::longValue)
                        .sum(),
                waiting,
                removals().waiting(selection).size(),
                removals().onlyInCluster(selection),
                withdrawals.sessions(),
                withdrawals.projects().stream().map(redactor::line).toList(),
                error.isEmpty() ? null : redactor.line(error));
    }

    private List<Object> withdrawnAndForgotten() throws IOException {
        return List.of(Withdrawals.of(store), Tombstones.of(store));
    }

    private Masking masking(Approval approval) {
        return Masking.of(
                strict,
                configuration.redactPatterns(),
                configuration.team().included().stream()
                        .filter(content -> approval.included().contains(content.label()))
                        .toList());
    }

    private ChangeFinder changes(Approval approval) {
        return new ChangeFinder(history, masking(approval), member, marks);
    }

    private PublishReport report(
            boolean dryRun,
            Approval approval,
            ChangeFinder changes,
            int shared,
            List<PublishReport.Removed> removed,
            List<String> refusals)
            throws IOException {
        Masking masking = masking(approval);
        List<String> notes = new ArrayList<>();
        List<String> problems = new ArrayList<>(refusals);
        Selection selection = removals().selection();
        for (NamedProject share : selection.shares()) {
            share.problem(history.sessions())
                    .map(problem -> masking.redactor().line("team.share " + problem))
                    .ifPresent((share.isAmbiguous() ? problems : notes)::add);
            long withdrawn =
                    share.sessions().stream().filter(selection::isWithdrawn).count();
            if (withdrawn > 0) {
                notes.add(masking.redactor()
                        .line("%d of the sessions of '%s' were withdrawn, and stay out"
                                .formatted(withdrawn, share.value())));
            }
        }
        int onlyInCluster = removals().onlyInCluster(selection);
        if (onlyInCluster > 0) {
            notes.add(
                    "the cluster keeps %d of your sessions that this store lacks, as they are; team withdraw removes them"
                            .formatted(onlyInCluster));
        }
        if (selection.shares().isEmpty()) {
            notes.add("nothing is shared; name a project in the configuration, as in: team.share = shop");
        }
        return new PublishReport(
                dryRun,
                configuration.team().address(),
                configuration.team().index(),
                member.owner(),
                masking.mode(),
                List.copyOf(masking.included()),
                changes.sessions,
                changes.roles,
                shared - changes.sessions.size(),
                removed,
                changes.masked,
                changes.maskedAt,
                notes,
                problems);
    }
}
