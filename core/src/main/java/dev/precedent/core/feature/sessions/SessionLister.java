package dev.precedent.core.feature.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.usage.Cost;
import dev.precedent.core.feature.usage.UsageDeduplicator;
import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.index.Sessions;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.SessionKind;
import dev.precedent.core.model.SourceKey;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.model.Usage;
import dev.precedent.core.price.PriceTable;
import dev.precedent.core.text.Folding;
import dev.precedent.core.text.Headlines;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.WordForms;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.core.text.redact.Redactor;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists sessions, or describes one. */
public record SessionLister(History history, ExcerptFactory excerpts, OriginalRecords originals, Instant now) {
    private static final int HEADER_LINES = 10;
    private static final int MAX_FIELDS = 40;
    private static final int MAX_VALUE_LENGTH = 160;

    public SessionList list(SessionsRequest request, Scope scope, Deadline deadline) throws IOException {
        List<Session> found = new ArrayList<>();
        Predicate<String> titleMatches = titleMatcher(request.title());
        boolean timedOut = false;
        for (Session session : Stream.concat(
                        history.sessions().withoutWrappers(scope.sessions()).stream(),
                        scope.managedWithoutEntries().stream())
                .distinct()
                .sorted(Session.NEWEST_FIRST)
                .toList()) {
            timedOut = timedOut || (!request.meta().isEmpty() && deadline.passed());
            if (!timedOut
                    && (request.title().isBlank() || titleMatches.test(titleForms(session)))
                    && Importance.of(session.counts()).compareTo(request.minImportance()) >= 0
                    && (!request.live() || Liveness.of(session, history, now) != null)
                    && matchesAll(request.meta(), session)) {
                found.add(session);
            }
        }
        found.sort(Comparator.comparing(session -> SessionsCursor.of(session, request.sort())));
        Map<SessionKind, Integer> unlisted = new EnumMap<>(SessionKind.class);
        if (request.listsOnlyInteractive()
                && found.stream().anyMatch(session -> session.kind() == SessionKind.INTERACTIVE)) {
            Predicate<Session> incidental = session -> session.kind() != SessionKind.INTERACTIVE
                    && history.sessions().managed().nameOf(session) == null;
            found.stream().filter(incidental).forEach(session -> unlisted.merge(session.kind(), 1, Integer::sum));
            found.removeIf(incidental);
        }
        SessionsCursor cursor = request.cursor();
        int skipped = cursor == null
                ? 0
                : (int) found.stream()
                        .filter(session ->
                                SessionsCursor.of(session, request.sort()).compareTo(cursor) <= 0)
                        .count();
        List<Session> page = found.stream()
                .skip(skipped)
                .limit(request.limit() == 0 ? Long.MAX_VALUE : request.limit())
                .toList();
        return new SessionList(
                page.stream().map(this::item).toList(),
                page.stream()
                        .map(session -> SessionsCursor.of(session, request.sort()))
                        .toList(),
                found.size(),
                skipped,
                unlisted,
                timedOut);
    }

    /** The title as it was written and as it is shown. */
    private String titleForms(Session session) {
        String title = excerpts.redactor().withoutSecrets(requireNonNullElse(session.title(), ""));
        return title + " " + Headlines.of(title);
    }

    private boolean matchesAll(List<MetaCondition> conditions, Session session) throws IOException {
        for (MetaCondition condition : conditions) {
            if (!condition.matches(new SessionRecords(history, originals, session), excerpts.redactor())) {
                return false;
            }
        }
        return true;
    }

    /** Every word must occur in the title, as a substring or in another inflection. Accents are ignored. */
    private static Predicate<String> titleMatcher(String words) {
        if (words.isBlank()) {
            return title -> true;
        }
        List<String> wanted = List.of(
                Folding.fold(Folding.exact(words.replace('"', ' '))).strip().split("\\s+", -1));
        List<Set<String>> forms = wanted.stream().map(WordForms::of).toList();
        return title -> {
            String folded = Folding.fold(Folding.exact(title));
            List<String> titleWords = List.of(folded.split("\\W+", -1));
            return IntStream.range(0, wanted.size())
                    .allMatch(i -> folded.contains(wanted.get(i)) || !Collections.disjoint(titleWords, forms.get(i)));
        };
    }

    public SessionList.Item item(Session session) {
        String resume = resumeCommand(session);
        return new SessionList.Item(
                excerpts.summary(session),
                excerpts.redactor().optionalLine(history.sessions().managed().nameOf(session)),
                resume,
                resume != null && session.project() != null && !isFolder(session.project()),
                Importance.score(session.counts()),
                Liveness.of(session, history, now));
    }

    private static boolean isFolder(String recorded) {
        File folder = new File(recorded);
        return folder.isAbsolute() && folder.isDirectory();
    }

    private @Nullable String resumeCommand(Session session) {
        List<String> words = !session.isOwn()
                        || session.latest().name().isImported()
                        || session.latest().name().isPromptLog()
                ? List.of()
                : Agents.require(session.agent())
                        .resume(session.id(), session.latest().path());
        if (words.isEmpty()
                || session.transcripts().isEmpty()
                || !session.latest().onDisk()
                || session.kind() == SessionKind.SUBAGENT) {
            return null;
        }
        return excerpts.redactor().line(ShellQuoting.inFolder(session.project(), words));
    }

    public SessionDetail describe(String name, PriceTable prices) throws IOException {
        Sessions sessions = history.sessions();
        Session session = sessions.requireAny(name);
        Redactor redactor = excerpts.redactor();
        Map<String, Integer> tools = new TreeMap<>();
        Set<String> branches = new LinkedHashSet<>();
        for (Checkpoint source : session.transcripts()) {
            for (EntryRow row : history.entries().rowsOf(source.key())) {
                Entry entry = row.superseded() || (row.role() != Role.TOOL_CALL && row.role() != Role.USER)
                        ? null
                        : history.entries().load(row);
                if (entry != null && entry.tool() != null) {
                    tools.merge(redactor.line(entry.tool().name()), 1, Integer::sum);
                }
                if (entry != null && entry.metadata().branch() != null) {
                    branches.add(redactor.line(entry.metadata().branch()));
                }
            }
        }

        Map<SourceKey, String> sources = new LinkedHashMap<>();
        for (Checkpoint source : session.sources()) {

            sources.put(source.key(), redactor.line(source.source().path()));
        }
        Session parent = sessions.parent(session);
        UsageDeduplicator deduplicator = new UsageDeduplicator(history);
        List<Usage> used = deduplicator.of(session);
        return new SessionDetail(
                item(session),
                session.counts(),
                session.models().stream().map(redactor::line).toList(),
                List.copyOf(branches),
                tools,
                session.isOwn() ? used.stream().map(Usage::tokens).reduce(Tokens.NONE, Tokens::plus) : null,
                !session.isOwn() || deduplicator.lacksUsage(session)
                        ? Cost.UNKNOWN
                        : used.stream().map(usage -> Cost.of(usage, prices)).reduce(Cost.NONE, Cost::plus),
                metadata(session),
                parent == null ? null : excerpts.summary(parent),
                sessions.children(session).stream().map(excerpts::summary).toList(),
                sources);
    }

    /** The short fields of the first record with a {@code cwd}, or else of the first, named as for {@code --meta}. */
    private Map<String, String> metadata(Session session) throws IOException {
        Map<String, String> fields = new LinkedHashMap<>();
        if (session.isOwn() && !session.transcripts().isEmpty()) {
            originals.forEachLine(session.transcripts().getFirst(), (number, bytes, start, length) -> {
                Json record = JsonReader.parse(new String(bytes, start, length, UTF_8))
                        .orElse(Json.MISSING);
                boolean hasCwd = record.toString().contains("\"cwd\":");
                if (number == 1 || hasCwd) {
                    fields.clear();
                    flatten(record.text("type"), record, fields);
                }
                return !hasCwd && number < HEADER_LINES;
            });
        }
        return fields;
    }

    private void flatten(String path, Json value, Map<String, String> fields) {
        value.fields().forEach((name, inner) -> flatten(path.isEmpty() ? name : path + "." + name, inner, fields));
        String text = value.isArray() ? value.toString() : value.text();
        if (!text.isEmpty()
                && text.length() <= MAX_VALUE_LENGTH
                && fields.size() < MAX_FIELDS
                && !path.endsWith(".type")) {
            // Redact it together with its name, which may be all that shows it to be a secret.
            String redacted = excerpts.redactor()
                    .redact(
                            path + "=" + text,
                            new Span(path.length() + 1, path.length() + 1 + text.length()),
                            List.of())
                    .text();
            fields.put(excerpts.redactor().line(path), redacted.replace('\n', ' '));
        }
    }
}
