package dev.precedent.core.feature.blame;

import static java.util.Comparator.comparingDouble;

import dev.precedent.core.index.History;
import dev.precedent.core.index.Queries;
import dev.precedent.core.index.schema.EntryRow;
import dev.precedent.core.index.schema.Schema;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.ToolKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;

/** Asks the index for the calls that may have written a target: edits of its files, and calls that hold its lines' words. */
record EditFinder(History history, Transcripts transcripts, RepositoryMatcher repository) {
    private static final int MAX_BY_PATH = 1500;
    private static final int MAX_BY_CONTENT = 200;
    private static final int MAX_LINES = 150;
    private static final int WORDS_PER_LINE = 4;

    /** Being of the same repository counts as much as holding this many of the lines. */
    private static final float SAME_REPOSITORY = 3;

    List<RecordedCall> find(Target target) throws IOException {
        List<Query> lines = lineQueries(target);
        if (lines.isEmpty()) {
            return List.of();
        }
        Query content = Queries.any(List.of(Queries.any(lines), substitutions(target)));
        Query own = Queries.weighted(
                new ConstantScoreQuery(Queries.inSessions(history.sessions(), repository::isOwn)), SAME_REPOSITORY);
        Query calls = Queries.without(
                Queries.term(Schema.ROLE, Role.TOOL_CALL.label()),
                Queries.anyOf(Schema.TOOL, List.of(ToolKind.READ.label(), ToolKind.WEB.label())));
        Query byPath = Queries.anyOf(Schema.EDITED, repository.editedPaths(target.files()));
        List<Query> filters = List.of(calls, notAfter(target));

        List<EntryRow> rows = transcripts.search(
                Queries.filtered(Queries.preferring(byPath, List.of(content, own)), filters), MAX_BY_PATH);
        rows.addAll(transcripts.search(
                Queries.filtered(Queries.without(Queries.preferring(content, List.of(own)), byPath), filters),
                MAX_BY_CONTENT));
        return transcripts.calls(rows, EntryRow::failed);
    }

    /** A substitution may hold only a part of a line, so it is found by the file's name. */
    private static Query substitutions(Target target) {
        List<Query> names = target.files().stream()
                .map(file -> Transcripts.longestWords(RecordedPaths.lastName(file.path()), WORDS_PER_LINE))
                .distinct()
                .limit(MAX_LINES)
                .map(Transcripts::withWords)
                .toList();
        return new ConstantScoreQuery(Queries.all(List.of(
                Queries.term(Schema.FLAG, Schema.COMMAND),
                Queries.anyOf(Schema.TOOL_TEXT, List.of("sed", "gsed", "perl", "replace", "sub")),
                Queries.any(names))));
    }

    private static Query notAfter(Target target) {
        long latest =
                target instanceof Target.Changes changes ? changes.commit().latestEdit() : Long.MAX_VALUE;
        return NumericDocValuesField.newSlowRangeQuery(Schema.CLOCK, Long.MIN_VALUE, latest);
    }

    /** Takes the best line of each file, then the second best, and so on, so that no generated file takes every place. */
    private static List<Query> lineQueries(Target target) {
        List<List<String>> byFile =
                target.files().stream().map(EditFinder::bestLines).toList();
        return IntStream.range(0, MAX_LINES)
                .boxed()
                .flatMap(rank ->
                        byFile.stream().filter(lines -> rank < lines.size()).map(lines -> lines.get(rank)))
                .map(line -> Transcripts.longestWords(line, WORDS_PER_LINE))
                .filter(words -> !words.isEmpty())
                .distinct()
                .limit(MAX_LINES)
                .<Query>map(words -> new ConstantScoreQuery(Transcripts.withWords(words)))
                .toList();
    }

    private static List<String> bestLines(TargetFile file) {
        Stream<String> added = file.commits().keySet().stream()
                .map(line -> Map.entry(line, file.weight(line)))
                .sorted(comparingDouble(weighed -> -weighed.getValue()))
                .map(weighed -> file.code().line(weighed.getKey()));
        return Stream.concat(added, file.removed().keys().stream())
                .limit(MAX_LINES)
                .toList();
    }
}
