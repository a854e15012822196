package dev.precedent.cli.command;

import dev.precedent.cli.flags.Flag;
import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.DigestJson;
import dev.precedent.cli.render.DigestPrompt;
import dev.precedent.cli.render.DigestText;
import dev.precedent.cli.render.Style;
import dev.precedent.core.feature.digest.Digest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.model.Labelled;
import java.util.Optional;

final class DigestCommand extends Action {
    private final Flag<String> session = flags.operand("SESSION", "A key, an id, a prefix of either, or a title.");
    private final Flag<Optional<String>> prompt =
            flags.optionalText("--prompt", "PURPOSE", "handoff or memory: wrap it in instructions for a model.");
    private final Flag<Boolean> full =
            flags.toggle("--full", "Add the whole conversation, with a line for each call. It has no budget.");
    private final FilterOptions filters = new FilterOptions(flags);

    @Override
    Help help() {
        return new Help("""
                Sum up one session, with a ref for each point.
                Last requests, outcome, goal, failures, files, commands and summaries, in under 8,000 characters.
                """, """
                Example:
                  precedent digest a1b2c3d4e5 --prompt handoff
                """);
    }

    @Override
    int run(Context context) {
        Optional<DigestPrompt> purpose =
                prompt.get().map(name -> Labelled.parse(DigestPrompt.values(), "--prompt", name));
        Answer<Digest> answer = context.precedent().digest(session.get(), context.filters(filters), full.get());
        Style plain = new Style(false, context.style().clock(), context.style().place());
        Optional<String> wrapped = purpose.map(one -> one.around(DigestText.of(answer, plain)));
        context.print(
                () -> DigestJson.of(answer).put("prompt", wrapped.orElse(null)),
                style -> wrapped.orElseGet(() -> DigestText.of(answer, style)));
        return context.exit(answer.coverage());
    }
}
