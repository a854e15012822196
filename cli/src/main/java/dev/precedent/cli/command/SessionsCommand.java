package dev.precedent.cli.command;

import dev.precedent.cli.render.SessionDetailView;
import dev.precedent.cli.render.SessionsView;
import dev.precedent.core.evidence.Answer;
import dev.precedent.core.insight.Importance;
import dev.precedent.core.insight.MetaCondition;
import dev.precedent.core.insight.SessionDetail;
import dev.precedent.core.insight.SessionList;
import dev.precedent.core.insight.SessionsRequest;
import dev.precedent.core.model.Labelled;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sessions",
        description = "List sessions, newest first, or show all that is known of one.",
        footer = {
            "",
            "Examples:",
            "  precedent sessions --project . --sort importance",
            "  precedent sessions --meta 'wake[-1].meta.by=ci' --live"
        })
final class SessionsCommand extends Action {
    @Parameters(arity = "0..1", paramLabel = "SESSION", description = "A key, an id, a prefix of either, or a title.")
    @Nullable
    String session;

    @Option(names = "--title", order = 1, paramLabel = "WORDS", description = "Words in the title.")
    String title = "";

    @Option(names = "--sort", order = 2, paramLabel = "ORDER", description = "recent (default) or importance.")
    String sort = SessionsRequest.Sort.RECENT.label();

    @Option(
            names = "--min-importance",
            order = 3,
            paramLabel = "TIER",
            description = "trivial, light, moderate, substantive or heavy.")
    String least = Importance.TRIVIAL.label();

    @Option(
            names = "--meta",
            order = 4,
            paramLabel = "EXPR",
            description = "TYPE[INDEX].PATH=VALUE over the records' own fields; repeatable.")
    List<String> meta = new ArrayList<>();

    @Option(names = "--live", order = 5, description = "Sessions at work now.")
    boolean live;

    @Option(names = "--limit", order = 6, paramLabel = "N", description = "How many (default: 20; 0 for all).")
    int limit = 20;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Override
    int run(Context context) {
        if (session != null) {
            Answer<SessionDetail> answer = context.precedent().session(session);
            context.print(() -> SessionDetailView.json(answer), style -> SessionDetailView.text(answer, style));
            return context.exit(answer.coverage());
        }
        Answer<SessionList> answer = context.precedent()
                .sessions(new SessionsRequest(
                        context.filters(filters),
                        title,
                        Labelled.parse(SessionsRequest.Sort.values(), "--sort", sort),
                        Labelled.parse(Importance.values(), "--min-importance", least),
                        meta.stream().map(MetaCondition::parse).toList(),
                        live,
                        !context.options().json,
                        limit));
        context.print(() -> SessionsView.json(answer), style -> SessionsView.text(answer, style));
        return context.exit(
                answer.coverage(), answer.value().total() > 0, answer.value().timedOut());
    }
}
