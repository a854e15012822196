package dev.precedent.core.feature.blame;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Find the session that wrote a line of code or a commit.
        Shows the edit, the request behind it and the reason given.
        """, footer = """
        Examples:
          precedent blame src/retry.py:40-52
          precedent blame HEAD~3 --repo ../shop
        """, tool = "Find the session that wrote code, with the request and reason.")
public record BlameRequest(
        @Param(
                positional = true,
                required = true,
                label = "TARGET",
                help = "FILE, FILE:LINE, FILE:FROM-TO, or a commit.",
                hint = "FILE[:LINE[-LINE]] or commit")
        String target,

        @Param(label = "DIR", listed = false, help = "The repository (default: the one around the file, or here).")
        @Nullable
        Path repo,

        @Param(listed = false) Filters filters,
        @Param(listed = false) Budget budget,
        Caller caller)
        implements QueryRequest<Blame> {

    public BlameRequest {
        if (target == null || target.isBlank()) {
            throw PrecedentException.usage("Name a file or a commit, as in: precedent blame src/retry.py:40");
        }
    }

    @Override
    public Blame run(QueryContext context) throws IOException {
        Target resolved = new TargetResolver(caller.workingFolder(), repo, context.deadline()).resolve(target);
        return new BlameBuilder(context, resolved).build();
    }
}
