package dev.precedent.core.feature.export;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Usage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A whole session for export. Its entries and usage are redacted copies of those in the index. */
public record ExportedSession(
        SessionSummary session,
        String subagent,
        @Nullable String parentId,
        Digest digest,
        List<Step> steps,
        Set<Ref> abandoned,
        List<Usage> usage) {}
