package dev.precedent.core.feature.digest;

import dev.precedent.core.feature.activity.Step;
import dev.precedent.core.feature.activity.StepReader;
import dev.precedent.core.index.Session;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(
        description = """
        Sum up one session, with a ref for each point.
        Last requests, outcome, goal, failures, files, commands and summaries, in under 8,000 characters.
        """,
        footer = """
        Example:
          precedent digest a1b2c3d4e5 --prompt handoff
        """,
        tool =
                "Sum up one session with refs: its last requests, outcome, files, commands and failures. Use it to take over work.")
public record DigestRequest(
        @Param(
                positional = true,
                required = true,
                label = "SESSION",
                help = "A key, an id, a prefix of either, or a title.",
                hint = "Key, id or title")
        String session,

        @Param(listed = false) Filters filters,

        @Param(
                label = "PURPOSE",
                help = "handoff or memory: wrap it in instructions for a model.",
                hint = "handoff or memory: with instructions for writing one")
        @Nullable
        DigestPrompt prompt,

        @Param(
                help = "Add the whole conversation, with a line for each call. It has no budget.",
                hint = "Adds the whole conversation. Can return 500,000 characters: prefer read")
        boolean full)
        implements QueryRequest<Digest> {

    @Override
    public Filters selection() {
        return filters.withSessions(List.of(session));
    }

    @Override
    public Digest run(QueryContext context) throws IOException {
        Session named = context.history().sessions().require(session);
        List<Step> steps = context.scope().matches(named)
                ? new StepReader(context.history(), context.scope().rows()).read(named)
                : List.of();
        return new DigestBuilder(context.history(), named, steps, context.excerpts()).build(full);
    }
}
