package dev.precedent.core.index;

import static java.util.stream.Collectors.groupingBy;

import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.RecordedPaths;
import dev.precedent.core.model.SourceName;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Separates sessions that share an id but ran in different folders, as when a script chooses its own ids. */
final class ProjectSplit {
    private ProjectSplit() {}

    /** Groups the sources by session, keeping their order. */
    static Collection<List<Checkpoint>> of(List<Checkpoint> sources, Catalog catalog) {
        List<Checkpoint> transcripts =
                sources.stream().filter(source -> isPrimary(source, catalog)).toList();
        if (transcripts.stream().map(ProjectSplit::project).distinct().count() < 2) {
            return List.of(sources);
        }
        return sources.stream()
                .collect(groupingBy(
                        source -> project(transcripts.contains(source) ? source : nearest(source, transcripts))))
                .values();
    }

    private static boolean isPrimary(Checkpoint source, Catalog catalog) {
        SourceName name = source.source().name();
        return source.project() != null
                && !name.side()
                && !name.isImported()
                && !name.isPromptLog()
                && !catalog.isReplaced(source.key())
                && source.facts().resumesAt() < 0;
    }

    /** Prefers the same path, then the same project, then the longest common path prefix. */
    private static Checkpoint nearest(Checkpoint source, List<Checkpoint> transcripts) {
        char[] path = source.source().path().toCharArray();
        return Collections.max(
                transcripts,
                Comparator.<Checkpoint, Boolean>comparing(other ->
                                other.source().path().equals(source.source().path()))
                        .thenComparing(other -> project(other).equals(project(source)))
                        .thenComparingInt(other ->
                                Arrays.mismatch(path, other.source().path().toCharArray())));
    }

    private static String project(Checkpoint source) {
        return source.project() == null ? "" : RecordedPaths.comparable(source.project());
    }
}
