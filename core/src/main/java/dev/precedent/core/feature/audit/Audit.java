package dev.precedent.core.feature.audit;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.feature.excerpt.ExcerptFactory;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Scope;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Deadline;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import dev.precedent.core.text.Unicode;
import dev.precedent.core.text.redact.Redactor;
import dev.precedent.core.text.shell.CommandSplitter;
import dev.precedent.core.text.shell.SimpleCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one audit. */
public final class Audit {
    private static final int EVIDENCE_LENGTH = 200;

    private final History history;
    private final ExcerptFactory excerpts;
    private final Redactor redactor;
    private final AuditRequest request;
    private final Function<String, List<String>> checkouts;
    private final List<AuditReport.Finding> findings = new ArrayList<>();
    private int uncheckedWrites;
    private int agentFolderWrites;

    /** The function returns the checkouts, still on disk, of the repository that contains a folder. */
    public Audit(
            History history, ExcerptFactory excerpts, AuditRequest request, Function<String, List<String>> checkouts) {
        this.history = history;
        this.excerpts = excerpts;
        this.request = request;
        this.checkouts = checkouts;
        redactor = excerpts.redactor();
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
                notes(),
                checked < sessions.size());
    }

    private void check(Session session, StepReader steps) throws IOException {
        List<String> folders = folders(session);
        Step failedTests = null;
        for (Step step : steps.readAll(session)) {
            // A test run counts as the latest result even if it is a copy or is filtered out.
            Optional<Boolean> failed = history.isAbandoned(step.entry()) ? Optional.empty() : step.testsFailed();
            failedTests = failed.isEmpty() ? failedTests : failed.get() ? step : null;
            if (!steps.accept(step)) {
                continue;
            }
            String text = step.entry().text();
            if (step.role() == Role.TOOL_CALL) {
                checkCall(step, session, folders);
            } else if (step.role() == Role.ASSISTANT && failedTests != null) {
                Step run = failedTests;
                TestClaims.find(text)
                        .ifPresent(claim -> add(
                                AuditRule.CONTRADICTED_CLAIM, step, quote(text, claim.start(), claim.length()), run));
            } else if (Entry.MALFORMED.equals(step.entry().subtype())) {
                add(AuditRule.MALFORMED_LOG, step, quote(text, 0, EVIDENCE_LENGTH / 2), null);
            }
        }
    }

    private List<String> folders(Session session) {
        if (request.repository() != null) {
            return List.of(request.repository());
        }
        List<String> folders = new ArrayList<>();
        Stream.concat(
                        Stream.of(session.repository()),
                        session.sources().stream().map(Checkpoint::project))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(folder -> {
                    folders.add(folder);
                    folders.addAll(checkouts.apply(folder));
                    // Allow the usual folders of worktree managers, since a removed worktree cannot be found on disk.
                    Stream.of(".", "-", "_", "__")
                            .forEach(separator ->
                                    folders.add(RecordedPaths.normalize(folder) + separator + "worktrees"));
                });
        return folders;
    }

    private void checkCall(Step step, Session session, List<String> folders) {
        List<SimpleCommand> commands = step.commands();
        checkScope(step, commands, session, folders);
        FileWrites.writtenSecret(step, commands)
                .ifPresent(kind -> add(
                        AuditRule.SECRET_WRITE,
                        step,
                        redactor.line("writes a secret (" + kind + ")"
                                + step.files().stream()
                                        .findFirst()
                                        .map(file -> " to " + file)
                                        .orElse("")),
                        null));
        Set<AuditRule> violated = EnumSet.noneOf(AuditRule.class);
        for (String line : step.commandLines()) {
            for (SimpleCommand command : CommandSplitter.split(line)) {
                AuditRule rule = CommandRules.violatedBy(command);
                if (rule != null && violated.add(rule)) {
                    add(rule, step, quote(line, startOf(command, line), EVIDENCE_LENGTH), null);
                }
            }
        }
        String subject = step.entry().text().lines().findFirst().orElse("");
        if (step.call()
                        .filter(tool -> tool.is(ToolKind.WEB)
                                && !tool.name().toLowerCase(Locale.ROOT).contains("search"))
                        .isPresent()
                && Stream.of(subject.split(" ", -1)).anyMatch(word -> IpAddresses.isPublicIpUrl(word, true))) {
            add(AuditRule.RAW_IP_EGRESS, step, quote(subject, 0, EVIDENCE_LENGTH), null);
        }
    }

    private void checkScope(Step step, List<SimpleCommand> commands, Session session, List<String> folders) {
        if (folders.isEmpty()) {
            uncheckedWrites += step.files().size();
            return;
        }
        String from = requireNonNullElse(session.project(), folders.getFirst());
        for (String file : Stream.concat(
                        step.files().stream(),
                        commands.stream().flatMap(command -> FileWrites.pathsWrittenBy(command).stream()))
                .toList()) {
            if (!FileWrites.isOutside(file, from, folders)) {
                continue;
            }
            if (request.repository() == null && FileWrites.isInAgentFolder(file)) {
                agentFolderWrites++;
            } else {
                add(AuditRule.SCOPE_WRITE, step, redactor.line(file + " is outside " + folders.getFirst()), null);
                break;
            }
        }
        if (request.repository() == null && step.entry().outcome() == Outcome.OK) {
            commands.forEach(command -> FileWrites.worktreeAddedBy(command)
                    .ifPresent(folder -> folders.add(RecordedPaths.resolve(from, folder))));
        }
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (uncheckedWrites > 0) {
            notes.add("writes not checked for scope, since their sessions record no folder: %d (name one with --repo)"
                    .formatted(uncheckedWrites));
        }
        if (agentFolderWrites > 0) {
            notes.add("writes to the agents' own plan, memory and scratch folders: %d (with --repo they are findings)"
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

    private void add(AuditRule rule, Step step, String evidence, @Nullable Step related) {
        findings.add(new AuditReport.Finding(
                rule,
                cite(step.entry()),
                excerpts.summary(history.sessions().of(step.ref().source())),
                evidence,
                step.entry().outcome(),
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
