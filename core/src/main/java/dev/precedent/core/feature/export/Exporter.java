package dev.precedent.core.feature.export;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.digest.DigestBuilder;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.RedactedEntry;
import dev.precedent.core.feature.usage.UsageDeduplicator;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Usage;
import dev.precedent.core.text.redact.Redactor;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Redacts sessions one at a time, and passes them to a sink. */
public final class Exporter {
    public interface Sink {
        /** Called first, with the number of sessions to come. It may refuse by throwing. */
        default void begin(int sessions, Coverage coverage) throws IOException {}

        void add(ExportedSession exported) throws IOException;

        default void end() throws IOException {}
    }

    private record RedactionSite(String kind, Ref ref) {}

    private final History history;
    private final ExcerptFactory excerpts;
    private final Redactor redactor;
    private final Map<RedactionSite, Integer> masked = new LinkedHashMap<>();

    public Exporter(History history, ExcerptFactory excerpts) {
        this.history = history;
        this.excerpts = excerpts;
        redactor = excerpts.redactor();
    }

    /** Exports the sessions, newest first. Each includes the entries that it copied from another. */
    public ExportReport run(Scope scope, Coverage coverage, Sink sink) throws IOException {
        List<Session> sessions = history.sessions().withoutWrappers(scope.sessions()).stream()
                .sorted(Session.NEWEST_FIRST)
                .toList();
        Predicate<EntryRow> selected = scope.rows();
        long entries = 0;
        if (!sessions.isEmpty()) {
            sink.begin(sessions.size(), coverage);
            for (Session session : sessions) {
                ExportedSession exported =
                        prepare(session, new StepReader(history, selected).read(session), scope.filters());
                entries += exported.steps().stream()
                        .mapToLong(step -> 1 + step.results().size())
                        .sum();
                sink.add(exported);
            }
            sink.end();
        }
        return new ExportReport(
                sessions.size(),
                entries,
                masked.entrySet().stream()
                        .map(site -> new ExportReport.Redaction(
                                site.getKey().kind(), site.getKey().ref(), site.getValue()))
                        .toList());
    }

    private ExportedSession prepare(Session session, List<Step> steps, Filters filters) throws IOException {
        Stream.of(session.title(), session.project(), session.latest().path())
                .filter(Objects::nonNull)
                .forEach(field -> redact(field, new Ref(session.key(), 1)));
        return new ExportedSession(
                excerpts.summary(session),
                redactor.line(session.subagent()),
                redactor.optionalLine(session.parentId()),
                new DigestBuilder(history, session, steps, excerpts).build(false),
                steps.stream()
                        .map(step -> new Step(
                                redact(step.entry()),
                                step.results().stream().map(this::redact).toList()))
                        .toList(),
                steps.stream()
                        .filter(step -> history.isAbandoned(step.entry()))
                        .map(Step::ref)
                        .collect(toSet()),
                new UsageDeduplicator(history)
                        .of(session, filters).stream().map(this::redact).toList());
    }

    private Entry redact(Entry entry) {
        return RedactedEntry.of(entry, redact(entry.text(), entry.location().ref()), redactor);
    }

    private Usage redact(Usage usage) {
        return new Usage(
                usage.key(),
                usage.ref(),
                usage.turn(),
                usage.time(),
                redactor.optionalLine(usage.model()),
                usage.tokens(),
                usage.cost(),
                usage.context(),
                usage.contextLimit(),
                usage.basis(),
                usage.billing());
    }

    private String redact(String text, Ref ref) {
        String redacted =
                redactor.redact(text, mask -> masked.merge(new RedactionSite(mask.kind(), ref), 1, Integer::sum));
        // The session is in memory, and most of it need not be there twice.
        return redacted.equals(text) ? text : redacted;
    }
}
