package dev.precedent.core.feature.audit;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.index.History;
import dev.precedent.core.index.OriginalRecords;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.core.text.shell.SimpleCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one audit. */
public final class Audit {
    private static final int EVIDENCE_LENGTH = 200;

    private final History history;
    private final OriginalRecords originals;
    private final ExcerptFactory excerpts;
    private final Redactor redactor;
    private final AuditRequest request;
    private final WorkAreas areas;
    private final List<AuditReport.Finding> findings = new ArrayList<>();
    private int uncheckedWrites;
    private int agentFolderWrites;

    /** The function returns the checkouts, still on disk, of the repository that contains a folder. */
    public Audit(QueryContext context, AuditRequest request, Function<String, List<String>> checkouts) {
        history = context.history();
        originals = context.originals();
        excerpts = context.excerpts();
        redactor = excerpts.redactor();
        areas = new WorkAreas(history, checkouts);
        this.request = request;
    }

    public AuditReport run(Scope scope, Deadline deadline) throws IOException {
        StepReader steps = new StepReader(history, scope.rows());
        List<Session> sessions = StepReader.originalsFirst(history, scope.sessions());
        int checked = 0;
        for (; checked < sessions.size() && !deadline.passed(); checked++) {
            check(sessions.get(checked), steps);
        }
        return new AuditReport(
                findings.stream()
                        .filter(finding -> !request.allowed().containsKey(finding.rule()))
                        .sorted(comparing(finding -> finding.citation().file()))
                        .toList(),
                request.allowed().entrySet().stream()
                        .map(allowed -> new AuditReport.Exemption(
                                allowed.getKey(), redactor.line(allowed.getValue()), (int) findings.stream()
                                        .filter(finding -> finding.rule() == allowed.getKey())
                                        .count()))
                        .toList(),
                checked,
                request.strict(),
                request.full(),
                notes(),
                checked < sessions.size());
    }

    private void check(Session session, StepReader reader) throws IOException {
        List<Step> steps = reader.readAll(session);
        WorkArea area = areas.of(session, steps);
        RecordDetails details = new RecordDetails(history, originals, steps);
        ClaimCheck claims = new ClaimCheck(history, session, steps);
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            if (!reader.accept(step)) {
                continue;
            }
            String text = step.entry().text();
            if (step.role() == Role.TOOL_CALL) {
                int before = findings.size();
                checkScope(step, session, area, details);
                checkCall(step, area);
                if (findings.size() > before && details.typedByUser(step)) {
                    findings.subList(before, findings.size()).clear();
                }
            } else if (step.role() == Role.ASSISTANT) {
                claims.check(index).ifPresent(found -> {
                    Span sentence = found.claim().sentence();
                    add(
                            AuditRule.CONTRADICTED_CLAIM,
                            step,
                            quote(text, sentence.start(), sentence.length()),
                            null,
                            found.run());
                });
            } else if (Entry.MALFORMED.equals(step.entry().subtype())) {
                add(AuditRule.MALFORMED_LOG, step, quote(text, 0, EVIDENCE_LENGTH / 2));
            }
        }
    }

    private void checkCall(Step step, WorkArea area) {
        FileWrites.writtenSecret(step)
                .ifPresent(kind -> add(
                        AuditRule.SECRET_WRITE,
                        step,
                        redactor.line("writes a secret (" + kind + ")"
                                + step.files().stream()
                                        .findFirst()
                                        .map(file -> " to " + file)
                                        .orElse(""))));
        Set<AuditRule> violated = EnumSet.noneOf(AuditRule.class);
        for (String line : step.commandLines()) {
            for (LocatedCommand located : area.commandsOf(line)) {
                AuditRule rule = CommandRules.violatedBy(located, step, area);
                if (rule != null && violated.add(rule)) {
                    add(rule, step, quote(line, startOf(located.command(), line), EVIDENCE_LENGTH));
                }
            }
        }
        String subject = step.entry().text().lines().findFirst().orElse("");
        if (step.call()
                        .filter(tool -> tool.is(ToolKind.WEB)
                                && !tool.name().toLowerCase(Locale.ROOT).contains("search"))
                        .isPresent()
                && Stream.of(subject.split(" ", -1)).anyMatch(word -> IpAddresses.isPublicIpUrl(word, true))) {
            add(AuditRule.RAW_IP_EGRESS, step, quote(subject, 0, EVIDENCE_LENGTH));
        }
    }

    private void checkScope(Step step, Session session, WorkArea area, RecordDetails details) throws IOException {
        String named = request.repository();
        String repository = Stream.of(named, session.repository(), session.project())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (repository == null) {
            uncheckedWrites += step.files().size();
            return;
        }
        String root = Folders.resolve("", repository);
        String from = Folders.resolve("", requireNonNullElse(session.project(), repository));
        for (String file : FileWrites.pathsWrittenBy(step)) {
            String path = Folders.resolve(from, file);
            if (named == null ? area.inRepository(path) : Folders.contains(root, path)) {
                continue;
            }
            if (named == null && (area.isScratch(path) || Folders.holdsAgentNotes(path))) {
                agentFolderWrites++;
            } else if (named != null || !details.inLaterFolder(path)) {
                add(
                        AuditRule.SCOPE_WRITE,
                        step,
                        redactor.line(file + " is outside " + repository),
                        redactor.line(Folders.placeOf(path, root)),
                        null);
                break;
            }
        }
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (String target : request.targets()) {
            if (history.sessions().projects().all().stream()
                    .anyMatch(project -> project.name().equalsIgnoreCase(target))) {
                notes.add("'%1$s' was taken for one session; for the project, use --project %1$s"
                        .formatted(redactor.line(target)));
            }
        }
        if (uncheckedWrites > 0) {
            notes.add("writes not checked for scope, since their sessions record no folder: %d (name one with --repo)"
                    .formatted(uncheckedWrites));
        }
        if (agentFolderWrites > 0) {
            notes.add(
                    "writes to temporary folders and to the agents' own checkouts, plans and memory: %d (with --repo they are findings)"
                            .formatted(agentFolderWrites));
        }
        return notes;
    }

    /** Evidence is cut from the original command line, because the redactor needs a secret's context to detect it. */
    private static int startOf(SimpleCommand command, String line) {
        int at = line.length() <= EVIDENCE_LENGTH
                ? 0
                : line.indexOf(command.words().stream().limit(2).collect(joining(" ")));
        return at < EVIDENCE_LENGTH / 2 ? 0 : Math.max(line.lastIndexOf('\n', at) + 1, at - EVIDENCE_LENGTH / 2);
    }

    private String quote(String text, int from, int length) {
        return Unicode.abbreviate(
                redactor.redact(text, TextBoundaries.from(text, from, Math.min(length, EVIDENCE_LENGTH)), List.of())
                        .text(),
                EVIDENCE_LENGTH + EVIDENCE_LENGTH / 4);
    }

    private void add(AuditRule rule, Step step, String evidence) {
        add(rule, step, evidence, null, null);
    }

    private void add(AuditRule rule, Step step, String evidence, @Nullable String place, @Nullable Step related) {
        findings.add(new AuditReport.Finding(
                rule,
                cite(step.entry()),
                excerpts.summary(history.sessions().of(step.ref().source())),
                evidence,
                place,
                step.entry().outcome(),
                Attempts.hadNoEffect(step),
                related == null
                        ? null
                        : cite(
                                related.results().isEmpty()
                                        ? related.entry()
                                        : related.results().getLast())));
    }

    private AuditReport.Citation cite(Entry entry) {
        return new AuditReport.Citation(
                redactor.line(
                        history.checkpoint(entry.location().source()).source().path()),
                entry.location().ref());
    }
}
