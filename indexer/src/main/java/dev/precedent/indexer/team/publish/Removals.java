package dev.precedent.indexer.team.publish;

import static java.util.Comparator.comparing;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.indexer.config.Configuration;
import dev.precedent.indexer.ingest.sync.ExclusionPolicy;
import dev.precedent.indexer.store.Store;
import dev.precedent.indexer.store.Tombstones;
import dev.precedent.indexer.store.Withdrawals;
import dev.precedent.indexer.team.cluster.Member;
import dev.precedent.indexer.team.cluster.TeamIndex;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Finds the owner's sessions that no longer belong in the cluster, and removes them. */
public record Removals(History history, Store store, Configuration configuration, Member member, Marks marks) {
    /** What a publish by hand would remove. */
    List<PublishReport.Removed> waiting(Selection selection) {
        return described(unwanted(selection), selection);
    }

    /** Checks the marks against the cluster. False if that has no index. */
    public boolean compare(TeamIndex index) {
        boolean exists = index.exists();
        if (exists) {
            new OwnDocuments(index, member, marks).compare(history.sessions()::has);
        }
        return exists;
    }

    /** Returns the sessions that were removed. A share that has not been published by hand may be a misspelt one, so until it is, none counts as dropped. */
    public List<PublishReport.Removed> removeUnwanted(TeamIndex index) throws IOException {
        Selection selection = selection();
        boolean approved =
                Approval.of(marks).shares().containsAll(configuration.team().shares());
        List<Marks.Row> unwanted = unwanted(selection).stream()
                .filter(row -> approved || isBarred(row, selection))
                .toList();
        OwnDocuments documents = new OwnDocuments(index, member, marks);
        documents.announce(Stream.concat(
                        Withdrawals.of(store).sessions().stream(),
                        unwanted.stream().filter(selection::isWithdrawn).map(Marks.Row::ownKey))
                .toList());
        documents.remove(unwanted.stream().map(Marks.Row::key).toList());
        return described(unwanted, selection);
    }

    private static List<PublishReport.Removed> described(List<Marks.Row> rows, Selection selection) {
        return rows.stream()
                .sorted(comparing(Marks.Row::repository).thenComparing(Marks.Row::ownKey))
                .map(row -> new PublishReport.Removed(
                        row.ownKey(),
                        Redactor.DEFAULT.line(row.repository()),
                        selection.isWithdrawn(row) ? "withdrawn or forgotten" : "no longer shared"))
                .toList();
    }

    /** Returns the part that had been withdrawn. Throws if there is none, or if a project's withdrawal would keep it out. */
    public Withdrawals undoable(Withdrawals named) throws IOException {
        Withdrawals all = withdrawals();
        Withdrawals undone = named.alsoIn(all);
        for (String project : all.minus(named).projects()) {
            if (NamedProject.of(project, history.sessions()).sessions().stream()
                    .map(Session::key)
                    .anyMatch(named::covers)) {
                throw PrecedentException.usage(
                        "The whole project %s is withdrawn. Undo that, with --project.".formatted(project));
            }
        }
        if (undone.isEmpty()) {
            throw PrecedentException.notFound("That has not been withdrawn.");
        }
        return undone;
    }

    /** Lets sessions be published again, from any of the owner's stores. */
    public void revoke(TeamIndex index, Withdrawals undone) {
        new OwnDocuments(index, member, marks).revoke(undone);
    }

    private List<Marks.Row> unwanted(Selection selection) {
        return marks.sessions().values().stream()
                .filter(row -> isUnwanted(row, selection))
                .toList();
    }

    private boolean isUnwanted(Marks.Row row, Selection selection) {
        return isBarred(row, selection) || (isFromHere(row) && selection.isNoLongerShared(row));
    }

    /** Whether it must go whatever is shared. */
    private boolean isBarred(Marks.Row row, Selection selection) {
        return selection.isWithdrawn(row) || (isFromHere(row) && selection.isExcludedOrRenamed(row));
    }

    private boolean isFromHere(Marks.Row row) {
        return row.machine().equals(member.machine());
    }

    /** How many sessions from this machine stay in the cluster although the store lacks them. */
    int onlyInCluster(Selection selection) {
        return (int) marks.sessions().values().stream()
                .filter(row -> isFromHere(row) && !history.sessions().has(row.ownKey()) && !isUnwanted(row, selection))
                .count();
    }

    Withdrawals withdrawals() throws IOException {
        return Withdrawals.of(store).plus(OwnDocuments.withdrawals(marks));
    }

    Selection selection() throws IOException {
        return new Selection(
                history.sessions(),
                configuration.team().shares(),
                new ExclusionPolicy(Tombstones.of(store), configuration.excluded()),
                withdrawals());
    }
}
