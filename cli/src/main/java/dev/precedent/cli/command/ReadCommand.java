package dev.precedent.cli.command;

import dev.precedent.cli.render.ReadJson;
import dev.precedent.cli.render.ReadText;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.read.ReadRequest;
import dev.precedent.core.read.Window;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "read",
        description = {
            "Show the conversation around a ref, or a session.",
            "Tool calls take one line each. Every cut names the command that continues it."
        },
        footer = {
            "",
            "Examples:",
            "  precedent read a1b2c3d4e5:212",
            "  precedent read a1b2c3d4e5:200-260 --tools",
            "  precedent read \"Fix checkout timeouts\" --tail 10"
        })
final class ReadCommand extends Action {
    @Parameters(
            paramLabel = "TARGET",
            description =
                    "KEY:LINE, KEY:LINE@CHARACTER, SESSION, SESSION:FROM-TO, or SESSION:-N for its last N entries.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = {"-C", "--context"},
            order = 1,
            paramLabel = "N",
            description = "Entries on either side of a ref (default: its exchange).")
    @Nullable
    Integer around;

    @Option(names = "--tail", order = 2, paramLabel = "N", description = "Only the last N entries.")
    @Nullable
    Integer tail;

    @Option(names = "--full", order = 3, description = "Cut no entry, unless --max-chars is given.")
    boolean full;

    @Option(names = "--tools", order = 4, description = "Also show tool results, and more of each call.")
    boolean tools;

    @Option(names = "--thinking", order = 5, description = "Also show thinking.")
    boolean thinking;

    @Option(
            names = "--max-chars",
            order = 6,
            paramLabel = "N",
            description = "The most text to print (default: 6000; 0 for no limit).")
    @Nullable
    Integer maxCharacters;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        Set<ReadRequest.Detail> details = EnumSet.allOf(ReadRequest.Detail.class);
        details.removeIf(detail -> switch (detail) {
            case FULL -> !full;
            case TOOLS -> !tools;
            case THINKING -> !thinking;
        });
        int characters = maxCharacters != null ? maxCharacters : full ? 0 : ReadRequest.DEFAULT_CHARACTERS;
        ReadRequest request = new ReadRequest(targets, context.filters(filters), around, tail, details, characters);
        Answer<List<Window>> answer = ReadText.fitted(request, context.precedent()::read, context.style());
        context.print(() -> ReadJson.of(answer), style -> ReadText.of(answer, request, style));
        return context.exit(
                answer.coverage(),
                answer.value().stream().anyMatch(window -> !window.entries().isEmpty()),
                false);
    }
}
