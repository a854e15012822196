package dev.precedent.core.export;

import dev.precedent.core.activity.Step;
import dev.precedent.core.digest.Digest;
import dev.precedent.core.evidence.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Usage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One session, whole and masked. Its entries and usage are those of the index, with their text changed. */
public record Transcript(
        SessionSummary session,
        String subagent,
        @Nullable String parentId,
        Digest digest,
        List<Step> steps,
        Set<Ref> abandoned,
        List<Usage> usage) {}
