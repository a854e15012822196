package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.ReadJson;
import dev.precedent.cli.render.ReadText;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.Window;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class ReadCommand extends Action {
    private final Flag<List<String>> targets = flags.operands(
            "TARGET", "KEY:LINE, KEY:LINE@CHARACTER, SESSION, SESSION:FROM-TO, or SESSION:-N for its last N entries.");
    private final Flag<Optional<Integer>> around =
            flags.optionalNumber("-C --context", "Entries on either side of a ref (default: its exchange).");
    private final Flag<Optional<Integer>> tail = flags.optionalNumber("--tail", "Only the last N entries.");
    private final Flag<Boolean> full =
            flags.toggle("--full", "Cut no entry, and have no budget unless --max-chars is given.");
    private final Flag<Boolean> tools = flags.toggle("--tools", "Also show tool results, and more of each call.");
    private final Flag<Boolean> thinking = flags.toggle("--thinking", "Also show thinking.");
    private final Flag<Optional<Integer>> maxCharacters =
            flags.optionalNumber("--max-chars", "The most text to print (default: 6000; 0 for no limit).");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Show the conversation around a ref, or a session.
                Tool calls take one line each. Every cut names the command that continues it.
                """, """
                Examples:
                  precedent read a1b2c3d4e5:212
                  precedent read a1b2c3d4e5:200-260 --tools
                  precedent read "Fix checkout timeouts" --tail 10
                """);
    }

    @Override
    int run(Context context) {
        Set<ReadRequest.Detail> details = EnumSet.allOf(ReadRequest.Detail.class);
        details.removeIf(detail -> switch (detail) {
            case FULL -> !full.get();
            case TOOLS -> !tools.get();
            case THINKING -> !thinking.get();
        });
        int characters = maxCharacters.get().orElse(full.get() ? 0 : ReadRequest.DEFAULT_CHARACTERS);
        ReadRequest request = new ReadRequest(
                targets.get(),
                context.filters(filters),
                around.get().orElse(null),
                tail.get().orElse(null),
                details,
                characters,
                !context.options().json());
        Answer<List<Window>> answer = ReadText.fitted(request, context.precedent()::read, context.style());
        context.print(() -> ReadJson.of(answer), style -> ReadText.of(answer, request, style));
        return context.exit(
                answer.coverage(),
                answer.value().stream().anyMatch(window -> !window.entries().isEmpty()),
                false);
    }
}
