package dev.precedent.indexer.team.cluster;

import static java.util.Objects.requireNonNull;

import dev.precedent.core.model.Hashes;
import dev.precedent.core.model.SourceKey;
import java.util.HexFormat;

/** One person's machine, as it publishes. */
public record Member(String owner, String machine) {
    public Member {
        requireNonNull(owner);
        requireNonNull(machine);
    }

    /** The key that one of its sources has in the team. Two stores may give one key to different files. */
    public SourceKey keyInTeam(SourceKey own) {
        return new SourceKey(Hashes.of(owner + "\n" + machine, own.toString()) >>> 24);
    }

    /** Starts the id of each of its documents. */
    public String id() {
        return HexFormat.of().toHexDigits(Hashes.of(owner, machine));
    }
}
