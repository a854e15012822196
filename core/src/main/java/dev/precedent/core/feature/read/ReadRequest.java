package dev.precedent.core.feature.read;

import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Param;
import dev.precedent.core.request.Budget;
import dev.precedent.core.request.Caller;
import dev.precedent.core.request.Help;
import dev.precedent.core.request.QueryContext;
import dev.precedent.core.request.QueryRequest;
import dev.precedent.core.request.TeamSwitch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Help(description = """
        Show the conversation around a ref, or a session.
        Tool calls take one line each. Every cut names the command that continues it.
        """, footer = """
        Examples:
          precedent read a1b2c3d4e5:212
          precedent read a1b2c3d4e5:200-260 --tools
          precedent read "Fix checkout timeouts" --tail 10
        """, tool = "Show the conversation around a ref, when a hit's passage is not enough.")
public record ReadRequest(
        @Param(
                name = "ref",
                positional = true,
                required = true,
                label = "TARGET",
                help = "KEY:LINE, KEY:LINE@CHARACTER, SESSION, SESSION:FROM-TO, or SESSION:-N for its last N entries.",
                hint = "KEY:LINE from a result, KEY:FROM-TO, or a session")
        List<String> targets,

        @Param(listed = false) Filters filters,

        @Param(
                aliases = "-C",
                help = "Entries on either side of a ref (default: its exchange).",
                hint = "Entries on either side")
        @Nullable
        Integer context,

        @Param(min = 1, help = "Only the last N entries.", hint = "Only the last N entries") @Nullable
        Integer tail,

        @Param(help = "Also show tool results, and more of each call.", hint = "With tool results")
        boolean tools,

        @Param(help = "Also show thinking.") boolean thinking,

        @Param(
                help = "Cut no entry, and have no budget unless --max-chars is given.",
                hint = "Cut nothing. Can return 500,000 characters: set max_chars")
        boolean full,

        TeamSwitch team,
        Budget budget,
        Caller caller)
        implements QueryRequest<ReadResult> {

    @Override
    public boolean includesTeam() {
        return team.on();
    }

    @Override
    public ReadResult run(QueryContext query) throws IOException {
        return new ReadResult(new WindowReader(query.history(), query.scope(), query.excerpts(), this).run());
    }

    /** The budget of all targets together; {@code Integer.MAX_VALUE} if there is none. */
    public int maxCharacters() {
        return budget.characters(full);
    }

    public ReadRequest withBudget(int characters) {
        return new ReadRequest(
                targets, filters, context, tail, tools, thinking, full, team, new Budget(characters), caller);
    }

    /** Whether only the start of each tool call is shown. */
    public boolean abridgesCalls() {
        return !tools && !full;
    }

    /** Whether tool calls may be skipped to reach the messages of a range, or the reply to a prompt. */
    boolean messagesFirst() {
        return caller.wantsText();
    }
}
