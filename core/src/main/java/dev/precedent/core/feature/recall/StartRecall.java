package dev.precedent.core.feature.recall;

import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.text.Headlines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Says where the project's work stood: in the latest session or, after a compaction, in the caller's own. */
record StartRecall(RecallScope scope, boolean compacted) {
    private static final int REQUEST_LENGTH = 200;
    private static final int REPLY_LENGTH = 420;
    private static final int EARLIER_SESSIONS = 2;
    private static final int SESSIONS_TRIED = 6;

    List<Quote> quotes() throws IOException {
        List<Session> others = scope.sessions().stream()
                .filter(session -> session.kind() == SessionKind.INTERACTIVE
                        && session.counts().replies() > 0
                        && !scope.current().contains(session))
                .sorted(Session.NEWEST_FIRST)
                .limit(SESSIONS_TRIED)
                .toList();
        boolean own = compacted && !scope.current().isEmpty();
        List<Quote> quotes = new ArrayList<>();
        int earlier = 0;
        for (Session session : own ? scope.current() : others) {
            List<EntryRow> rows = scope.rows(session);
            Optional<Entry> first = request(rows);
            if (first.isEmpty()) {
                continue;
            }
            if (quotes.isEmpty()) {
                quotes.add(scope.quoteFactory()
                        .summary(
                                first.get(),
                                own ? "this session began with" : "the latest session began with",
                                REQUEST_LENGTH));
                addEnding(rows, first.get(), quotes);
            } else if (earlier++ < EARLIER_SESSIONS) {
                quotes.add(scope.quoteFactory().summary(first.get(), "an earlier one began with", REQUEST_LENGTH / 2));
            }
        }
        return quotes;
    }

    private void addEnding(List<EntryRow> rows, Entry first, List<Quote> quotes) throws IOException {
        Optional<Entry> last = request(rows.reversed());
        last.filter(entry -> !entry.location().equals(first.location()))
                .ifPresent(entry ->
                        quotes.add(scope.quoteFactory().summary(entry, "its last request was", REQUEST_LENGTH)));
        long after = last.orElse(first).metadata().clock();
        first(rows.reversed(), Role.ASSISTANT, entry -> true)
                .filter(reply -> reply.metadata().clock() >= after)
                .ifPresent(
                        reply -> quotes.add(scope.quoteFactory().summary(reply, "its last reply was", REPLY_LENGTH)));
    }

    private Optional<Entry> request(List<EntryRow> rows) throws IOException {
        return first(rows, Role.USER, entry -> !Headlines.saysNothing(entry.text()));
    }

    private Optional<Entry> first(List<EntryRow> rows, Role role, Predicate<Entry> test) throws IOException {
        for (EntryRow row : rows) {
            Optional<Entry> entry =
                    row.role() == role && !row.delegated() ? scope.load(row).filter(test) : Optional.empty();
            if (entry.isPresent()) {
                return entry;
            }
        }
        return Optional.empty();
    }
}
