package dev.precedent.indexer.team.publish;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.config.TeamSettings;
import dev.precedent.indexer.ingest.sync.ExclusionPolicy;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the cluster in step with one snapshot of the index. */
public record Publisher(History history, Store store, Configuration configuration, Member member, Marks marks) {
    /** The setting that holds why the last run failed. */
    public static final String ERROR = "error";

    private static final String PUBLISHED = "published";

    /** Uses no network, and changes nothing. */
    public PublishReport dryRun(Approval approval) throws IOException {
        Selection selection = selection();
        ChangeFinder changes = changes(approval);
        List<Session> shared = selection.shared(approval.shares());
        for (Session session : changes.changed(shared)) {
            changes.send(session, Destination.NONE);
        }
        return report(
                true, approval, changes, shared.size(), unwanted(selection).size(), List.of());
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
            documents.compare();
        }
        approval.save(marks);
        Machine.save(store, member.machine());
        int removed = removeUnwanted(index);
        Selection selection = selection();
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
        List<Object> rules = rules();
        for (Session session : changed) {
            // The user may withdraw or forget a session during a long run.
            if (!rules.equals(rules())) {
                rules = rules();
                selection = selection();
            }
            if (!selection.isWithdrawn(session)) {
                changes.send(session, sender);
            }
        }
        sender.flush();
        removed += removeUnwanted(index);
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

    /** Checks the marks against the cluster. False if that has no index. */
    public boolean compare(TeamIndex index) {
        boolean exists = index.exists();
        if (exists) {
            new OwnDocuments(index, member, marks).compare();
        }
        return exists;
    }

    /** Returns how many sessions were removed. */
    public int removeUnwanted(TeamIndex index) throws IOException {
        Selection selection = selection();
        List<Marks.Row> unwanted = unwanted(selection);
        OwnDocuments documents = new OwnDocuments(index, member, marks);
        documents.remove(unwanted.stream().map(Marks.Row::key).toList());
        documents.announce(Stream.concat(
                        Withdrawals.of(store).sessions().stream(),
                        unwanted.stream().filter(selection::isWithdrawn).map(Marks.Row::ownKey))
                .toList());
        return unwanted.size();
    }

    /** Lets sessions be published again, from any of the owner's stores. */
    public void revoke(TeamIndex index, Withdrawals undone) {
        new OwnDocuments(index, member, marks).revoke(undone);
    }

    public TeamStatus.Own status(Redactor redactor) throws IOException {
        Selection selection = selection();
        TeamSettings settings = configuration.team();
        Approval approval = Approval.of(marks);
        Approval byHand = approval.renewed(settings, RedactionMode.CAUTIOUS);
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
        Withdrawals withdrawals = withdrawals();
        String error = marks.setting(ERROR);
        return new TeamStatus.Own(
                member.machine(),
                shares,
                approval.covers(settings)
                        && approval.shares().containsAll(byHand.shares())
                        && approval.included().containsAll(byHand.included()),
                shared.size() - waiting,
                marks.acceptedEntries(),
                waiting,
                unwanted(selection).size(),
                withdrawals.sessions().size(),
                withdrawals.projects().stream().map(redactor::line).toList(),
                error.isEmpty() ? null : redactor.line(error));
    }

    private List<Marks.Row> unwanted(Selection selection) {
        return marks.sessions().values().stream()
                .filter(row -> selection.isWithdrawn(row)
                        || (row.machine().equals(member.machine()) && selection.isNoLongerShared(row)))
                .toList();
    }

    private Withdrawals withdrawals() throws IOException {
        return Withdrawals.of(store).plus(OwnDocuments.withdrawals(marks));
    }

    private List<Object> rules() throws IOException {
        return List.of(Withdrawals.of(store), Tombstones.of(store));
    }

    private Selection selection() throws IOException {
        return new Selection(
                history.sessions(),
                configuration.team().shares(),
                new ExclusionPolicy(Tombstones.of(store), configuration.excluded()),
                withdrawals());
    }

    private ChangeFinder changes(Approval approval) {
        return new ChangeFinder(history, approval.masking(configuration), member, marks);
    }

    private PublishReport report(
            boolean dryRun, Approval approval, ChangeFinder changes, int shared, int removed, List<String> refusals)
            throws IOException {
        Masking masking = approval.masking(configuration);
        List<String> notes = new ArrayList<>();
        List<String> problems = new ArrayList<>(refusals);
        Selection selection = selection();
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
