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

/** The session that is asking. It has its own recent turns in its context, so they would only crowd out the rest. */
final class CallerTurns {
    private CallerTurns() {}

    /** What the calling sessions have said since their last compaction; null if nothing is to be left out. */
    static @Nullable Query recentTurns(History history, SearchRequest request) {
        if (!request.filters().sessions().isEmpty()
                || !request.filters().lineages().isEmpty()) {
            return null;
        }
        List<Query> recent = new ArrayList<>();
        request.callers().forEach((agent, id) -> {
            // An MCP server is not told when its session is cleared, and keeps the first id.
            Session named = history.sessions().withId(agent, id);
            Session session = named == null ? null : history.sessions().afterClearing(named);
            for (Checkpoint source : session == null
                    ? List.<Checkpoint>of()
                    : session.transcripts().reversed()) {
                long compactedAt = source.facts().compactedAt();
                Query later = NumericDocValuesField.newSlowRangeQuery(
                        Schema.PLACE, Schema.place(compactedAt + 1, 0), Long.MAX_VALUE);
                recent.add(Queries.filtered(new TermQuery(Schema.source(source.key())), List.of(later)));
                if (compactedAt > 0) {
                    break;
                }
            }
        });
        return recent.isEmpty() ? null : Queries.any(recent);
    }
}
