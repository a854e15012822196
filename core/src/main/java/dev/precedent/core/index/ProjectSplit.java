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

/** Tells apart the sessions that have one id but worked in different folders, as when a script names its own ids. */
final class ProjectSplit {
    private ProjectSplit() {}

    /** The sources of each session, in their given order. */
    static Collection<List<Checkpoint>> of(List<Checkpoint> sources, Catalog catalog) {
        List<Checkpoint> transcripts =
                sources.stream().filter(source -> standsAlone(source, catalog)).toList();
        if (transcripts.stream().map(ProjectSplit::project).distinct().count() < 2) {
            return List.of(sources);
        }
        return sources.stream()
                .collect(groupingBy(
                        source -> project(transcripts.contains(source) ? source : nearest(source, transcripts))))
                .values();
    }

    private static boolean standsAlone(Checkpoint source, Catalog catalog) {
        SourceName name = source.source().name();
        return source.project() != null
                && !name.side()
                && !name.isImported()
                && !name.isPromptLog()
                && !catalog.isReplaced(source.key())
                && source.facts().resumesAt() < 0;
    }

    /** The transcript at the same path, or else in the same project, or else the closest on disk. */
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
