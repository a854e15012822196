package dev.precedent.core.feature.blame;

import dev.precedent.core.index.Session;
import dev.precedent.core.model.Deadline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares edits with the target, and keeps the matches that their paths and times allow. */
record ClaimFinder(Target target, RepositoryMatcher repository, Deadline deadline) {
    private record RemovedLine(Session session, TargetFile file, String key) {}

    /** The claims are in the order of the calls. A session that removes a line and puts it back did not write it. */
    List<Claim> find(List<RecordedCall> calls) {
        List<Claim> claims = new ArrayList<>();
        Set<RemovedLine> removed = new HashSet<>();
        for (RecordedCall call : calls) {
            for (Hunk hunk : deadline.passed() ? List.<Hunk>of() : ToolEdits.of(call.step())) {
                for (TargetFile file : target.files()) {
                    relation(call.session(), hunk, file).ifPresent(relation -> {
                        claims(call, hunk, file, relation).stream()
                                .filter(claim -> claim.isRemoval()
                                        || !removed.contains(new RemovedLine(
                                                call.credited(),
                                                file,
                                                file.code().key(claim.match().line()))))
                                .forEach(claims::add);
                        if (relation != Relation.FORMER_FILE) {
                            hunk.removed().forEach(key -> removed.add(new RemovedLine(call.credited(), file, key)));
                        }
                    });
                }
            }
        }
        return claims;
    }

    private Optional<Relation> relation(Session session, Hunk hunk, TargetFile file) {
        return repository
                .byPath(session, hunk.path(), file)
                .or(() -> Optional.of(Relation.FORMER_FILE)
                        .filter(relation ->
                                sharesLine(hunk, file) && repository.isFormerFile(session, hunk.path(), file)));
    }

    private static boolean sharesLine(Hunk hunk, TargetFile file) {
        return hunk.written().stream()
                .anyMatch(line -> file.hasLine(hunk.after().key(line)));
    }

    private List<Claim> claims(RecordedCall call, Hunk hunk, TargetFile file, Relation relation) {
        List<Claim> claims = new ArrayList<>();
        for (LineMatcher.Match match : new LineMatcher(file, hunk).matches()) {
            Commit commit = target instanceof Target.Changes changes ? changes.commit() : file.commit(match.line());
            Claim claim = new Claim(call, hunk, file, match, commit, relation);
            if (commit.mayHold(call.time()) && !isOfEarlierCommit(claim)) {
                claims.add(claim);
            }
        }
        return claims;
    }

    /** A commit that moves, copies or reformats code is not the work of the edit that once wrote that code. */
    private boolean isOfEarlierCommit(Claim claim) {
        if (!(target instanceof Target.Changes changes)
                || claim.isRemoval()
                || claim.call().time() > changes.parentAuthored()) {
            return false;
        }
        Code code = claim.file().code();
        int line = claim.match().line();
        String removed = claim.file().removed().text();
        return claim.match().kind() == LineMatcher.Kind.PART_OF_LINE
                ? removed.contains(claim.hunk().after().text())
                : changes.oldLines().contains(code.key(line)) || removed.contains(code.line(line));
    }
}
