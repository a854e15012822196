package dev.precedent.core.feature.audit;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.index.History;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Checkpoint;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds the work area of each session once, since subagents and forks share those of their ancestors. */
final class WorkAreas {
    private final History history;
    private final Function<String, List<String>> checkouts;
    private final Map<Session, WorkArea> built = new HashMap<>();

    WorkAreas(History history, Function<String, List<String>> checkouts) {
        this.history = history;
        this.checkouts = checkouts;
    }

    WorkArea of(Session session, List<Step> steps) throws IOException {
        WorkArea area = new WorkArea(folders(session));
        // Registered first, so that a cycle of parents ends.
        built.put(session, area);
        Session parent = history.sessions().parent(session);
        if (parent != null) {
            WorkArea known = built.get(parent);
            area.inherit(known != null ? known : of(parent, new StepReader(history, row -> true).readAll(parent)));
        }
        steps.forEach(area::add);
        return area;
    }

    private List<String> folders(Session session) {
        return Stream.concat(
                        Stream.of(session.project(), session.repository()),
                        session.sources().stream().map(Checkpoint::project))
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(folder -> Stream.concat(Stream.of(folder), checkouts.apply(folder).stream()))
                .toList();
    }
}
