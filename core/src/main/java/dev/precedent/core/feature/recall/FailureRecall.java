package dev.precedent.core.feature.recall;

import static java.util.Comparator.comparingLong;

import dev.precedent.core.feature.activity.Actions;
import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.excerpt.TextBoundaries;
import dev.precedent.core.feature.search.query.QueryTerm;
import dev.precedent.core.feature.search.query.SecretFilter;
import dev.precedent.core.feature.search.query.Vocabulary;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.index.schema.ToolPurpose;
import dev.precedent.core.model.Entry;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.text.Span;
import dev.precedent.core.text.shell.TestRuns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Finds the edits after which a command that had failed with the same error passed. */
record FailureRecall(RecallScope scope) {
    private static final int FAILURES_READ = 8;
    private static final int MAX_QUERY_WORDS = 8;

    /** A later success is no longer evidence of what fixed the error. */
    private static final int CALLS_FOLLOWED = 30;

    private static final int EDITS_SHOWN = 2;
    private static final int EDIT_LENGTH = 320;
    private static final int REPLY_LENGTH = 260;
    private static final int COMMAND_LENGTH = 100;

    List<Quote> quotes(String output) throws IOException {
        ErrorSignature error = ErrorSignature.of(output).orElse(null);
        if (error == null) {
            return List.of();
        }
        Vocabulary vocabulary = new Vocabulary(scope.history().reader(), SecretFilter.NONE);
        List<Query> words = error.specificWords().stream()
                .limit(MAX_QUERY_WORDS)
                .flatMap(word -> QueryTerm.word(word, vocabulary).stream())
                .map(word -> word.toQuery(Schema.TOOL_TEXT))
                .toList();
        Set<Long> copies = new HashSet<>();
        for (EntryRow failure :
                scope.rows(Queries.filtered(Queries.term(Schema.ROLE, Role.TOOL_RESULT.label()), words)).stream()
                        .filter(row -> row.purpose() == ToolPurpose.RUN)
                        .sorted(comparingLong(row -> -row.clock()))
                        .filter(row -> copies.add(row.copy()))
                        .limit(FAILURES_READ)
                        .toList()) {
            Optional<Entry> result = scope.load(failure).filter(entry -> error.occursIn(entry.text()));
            List<Quote> fix = result.isEmpty() ? List.of() : fixAfter(failure, error);
            // A masked word must not count, or an error could confirm a guessed secret.
            if (!fix.isEmpty()
                    && error.occursIn(scope.context()
                            .excerpts()
                            .redactor()
                            .withoutSecrets(result.orElseThrow().text()))) {
                return fix;
            }
        }
        return List.of();
    }

    private List<Quote> fixAfter(EntryRow failure, ErrorSignature error) throws IOException {
        List<EntryRow> rows = scope.history().entries().rowsOf(failure.source());
        int at = rows.indexOf(failure);
        Optional<Step> failed = call(rows.subList(0, at).reversed(), failure);
        Optional<String> action = failed.flatMap(Actions::main);
        List<Entry> edits = new ArrayList<>();
        EntryRow explanation = null;
        int calls = 0;
        for (int next = at + 1; action.isPresent() && next < rows.size() && calls < CALLS_FOLLOWED; next++) {
            EntryRow row = rows.get(next);
            calls += row.role() == Role.TOOL_CALL ? 1 : 0;
            if (row.role() == Role.ASSISTANT && edits.isEmpty()) {
                explanation = row;
            } else if (row.role() == Role.TOOL_CALL && row.purpose() == ToolPurpose.EDIT) {
                scope.load(row).filter(this::isQuotableEdit).ifPresent(edits::add);
            } else if (row.role() == Role.TOOL_RESULT && row.purpose() == ToolPurpose.RUN) {
                Optional<Step> retry = call(rows.subList(0, next).reversed(), row)
                        .filter(step -> Actions.of(step).contains(action.get()) && repeats(step, failed.orElseThrow()));
                if (retry.isPresent() && error.occursIn(retry.get().output())) {
                    return List.of();
                }
                if (retry.isPresent() && retry.get().succeeded()) {
                    return edits.isEmpty() ? List.of() : describe(explanation, edits, retry.get());
                }
            }
        }
        return List.of();
    }

    /** Any value in an environment file may be a secret that no rule knows. */
    private boolean isQuotableEdit(Entry call) {
        List<String> files = call.tool() == null ? List.of() : call.tool().edited();
        return !files.isEmpty()
                && files.stream()
                        .allMatch(file -> scope.isInProject(file)
                                && !RecordedPaths.lastName(file).startsWith(".env"));
    }

    /** Whether a call ran to its end in the project, on all the tests that the failed one named. */
    private boolean repeats(Step retry, Step failed) {
        boolean elsewhere = retry.commands().stream()
                .filter(command -> command.program().equals("cd"))
                .flatMap(command -> command.operands().stream())
                .anyMatch(folder -> !scope.isInProject(folder));
        List<String> before = testsNamed(failed);
        return !elsewhere
                && !retry.entry().text().contains("run_in_background: true")
                && (before.isEmpty()
                        || testsNamed(retry).isEmpty()
                        || before.stream()
                                .allMatch(test -> testsNamed(retry).stream().anyMatch(test::startsWith)));
    }

    private static List<String> testsNamed(Step step) {
        return step.commands().stream()
                .filter(TestRuns::isRunner)
                .flatMap(command -> command.operands().stream())
                .filter(word -> word.matches(".*[/.:].*"))
                .toList();
    }

    /** A result with its call, which is among the entries just before it. */
    private Optional<Step> call(List<EntryRow> before, EntryRow result) throws IOException {
        Optional<EntryRow> call = before.stream()
                .limit(2 * CALLS_FOLLOWED)
                .filter(result::isPartnerOf)
                .findFirst();
        return call.isEmpty()
                ? Optional.empty()
                : Optional.of(new Step(
                        scope.history().entries().load(call.get()),
                        List.of(scope.history().entries().load(result))));
    }

    private List<Quote> describe(@Nullable EntryRow explanation, List<Entry> edits, Step passed) throws IOException {
        List<Quote> quotes = new ArrayList<>();
        if (explanation != null) {
            scope.load(explanation)
                    .ifPresent(reply -> quotes.add(
                            scope.quoteFactory().summary(reply, "after the same error, the agent said", REPLY_LENGTH)));
        }
        for (Entry edit : edits.subList(0, Math.min(EDITS_SHOWN, edits.size()))) {
            quotes.add(scope.quoteFactory()
                    .edit(
                            edit,
                            quotes.isEmpty() ? "after the same error, the agent edited" : "it edited",
                            EDIT_LENGTH));
        }
        String more = edits.size() > EDITS_SHOWN ? "after " + edits.size() + " edits" : "then";
        quotes.add(scope.quoteFactory()
                .of(
                        passed.entry(),
                        TextBoundaries.from(
                                passed.entry().text(),
                                0,
                                Math.min(
                                        COMMAND_LENGTH,
                                        passed.entry()
                                                .command()
                                                .map(Span::length)
                                                .orElse(COMMAND_LENGTH))),
                        more + " this passed"));
        return quotes;
    }
}
