package dev.precedent.core.feature.export;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.Steps;
import dev.precedent.core.feature.digest.DigestBuilder;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.usage.UsageDeduplicator;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.ToolUse;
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
    /** Receives each session when it is ready. */
    public interface Sink {
        /** Called first, with the number of sessions to come. It may refuse by throwing. */
        default void begin(int sessions, Coverage coverage) throws IOException {}

        void add(ExportedSession transcript) throws IOException;

        default void end() throws IOException {}
    }

    private record Place(String kind, Ref ref) {}

    private final History history;
    private final ExcerptFactory excerpts;
    private final Redactor redactor;
    private final Map<Place, Integer> masked = new LinkedHashMap<>();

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
                ExportedSession transcript =
                        prepare(session, new Steps(history, selected).of(session), scope.filters());
                entries += transcript.steps().stream()
                        .mapToLong(step -> 1 + step.results().size())
                        .sum();
                sink.add(transcript);
            }
            sink.end();
        }
        return new ExportReport(
                sessions.size(),
                entries,
                masked.entrySet().stream()
                        .map(place -> new ExportReport.Masked(
                                place.getKey().kind(), place.getKey().ref(), place.getValue()))
                        .toList());
    }

    private ExportedSession prepare(Session session, List<Step> steps, Filters filters) throws IOException {
        Stream.of(session.title(), session.project(), session.latest().path())
                .filter(Objects::nonNull)
                .forEach(field -> pass(field, new Ref(session.key(), 1)));
        return new ExportedSession(
                excerpts.summary(session),
                redactor.line(session.subagent()),
                redactor.optionalLine(session.parentId()),
                new DigestBuilder(history, session, steps, excerpts).digest(false),
                steps.stream()
                        .map(step -> new Step(
                                mask(step.entry()),
                                step.results().stream().map(this::mask).toList()))
                        .toList(),
                steps.stream()
                        .filter(step -> history.isAbandoned(step.entry()))
                        .map(Step::ref)
                        .collect(toSet()),
                new UsageDeduplicator(history)
                        .of(session, filters).stream().map(this::mask).toList());
    }

    private Entry mask(Entry entry) {
        Entry.Metadata setting = entry.metadata();
        ToolUse tool = entry.tool();
        return new Entry(
                entry.identity(),
                entry.location(),
                new Entry.Metadata(
                        setting.time(),
                        setting.clock(),
                        setting.turn(),
                        setting.message(),
                        setting.sequence(),
                        redactor.optionalLine(setting.model()),
                        redactor.optionalLine(setting.branch()),
                        setting.delegated()),
                entry.role(),
                entry.subtype(),
                tool == null
                        ? null
                        : new ToolUse(
                                redactor.line(tool.name()),
                                pass(tool.labels()),
                                tool.outcome(),
                                pass(tool.targets()),
                                pass(tool.edited()),
                                pass(tool.commands()),
                                tool.call(),
                                tool.viewsFiles()),
                pass(entry.text(), entry.location().ref()),
                entry.selfCall(),
                false);
    }

    private Usage mask(Usage usage) {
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
                usage.basis());
    }

    private List<String> pass(List<String> texts) {
        return texts.stream().map(redactor::redact).toList();
    }

    private String pass(String text, Ref ref) {
        return redactor.redact(text, mask -> masked.merge(new Place(mask.kind(), ref), 1, Integer::sum));
    }
}
