package dev.precedent.core.feature.search;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.Checkpoint;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/** Identifies the calling session's recent turns. The caller already has them in context, so they are hidden. */
final class CallerTurns {
    private CallerTurns() {}

    /** Matches the callers' entries since their last compaction; null if nothing should be hidden. */
    static @Nullable Query recentTurns(History history, SearchRequest request) {
        if (!request.filters().sessions().isEmpty()
                || !request.filters().lineages().isEmpty()) {
            return null;
        }
        List<Query> recent = new ArrayList<>();
        request.callers().forEach((agent, id) -> {
            // An MCP server is not told when its session is cleared, and keeps the first id.
            Session named = history.sessions().withId(agent, id);
            Session session = named == null ? null : history.sessions().successorAfterClear(named);
            for (Checkpoint source : session == null
                    ? List.<Checkpoint>of()
                    : session.transcripts().reversed()) {
                long compactedAt = source.facts().compactedAt();
                Query later = NumericDocValuesField.newSlowRangeQuery(
                        Schema.SORT_KEY, Schema.sortKey(compactedAt + 1, 0), Long.MAX_VALUE);
                recent.add(Queries.filtered(new TermQuery(Schema.source(source.key())), List.of(later)));
                if (compactedAt > 0) {
                    break;
                }
            }
        });
        return recent.isEmpty() ? null : Queries.any(recent);
    }
}
