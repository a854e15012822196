package dev.precedent.cli.ui;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Operation;
import dev.precedent.core.feature.browse.OutlineRequest;
import dev.precedent.core.feature.browse.StepsRequest;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.TrailRequest;
import dev.precedent.core.feature.search.TypedSearch;
import dev.precedent.core.feature.usage.DailyUsageRequest;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Lists what the page can ask. Most routes are commands; the others add what only a page can show. */
final class PageRoutes {
    static final String EXPORT = "export";

    private PageRoutes() {}

    static List<PageRoute> of(List<Operation<?>> commands) {
        Map<String, Operation<?>> byName = commands.stream().collect(toMap(Operation::name, command -> command));
        Function<String, Operation<?>> command = name -> requireNonNull(byName.get(name));
        return List.of(
                typed("search", SearchRequest.class, TypedSearch::of, MarkedHits::of),
                typed("trail", TrailRequest.class, TypedSearch::of, MarkedHits::of),
                new PageRoute(
                        own(
                                "steps",
                                StepsRequest.class,
                                (request, context) -> map(
                                        context.engine().run(request), page -> RenderedPage.of(page, context.style()))),
                        "ref",
                        "page",
                        "whole",
                        "known"),
                new PageRoute(
                        own(
                                "outline",
                                OutlineRequest.class,
                                (request, context) -> context.engine().run(request)),
                        "ref"),
                new PageRoute(
                        own(
                                "daily",
                                DailyUsageRequest.class,
                                (request, context) -> context.engine().run(request)),
                        "by"),
                new PageRoute(command.apply("grep"), "pattern", "limit")
                        .with("fixed_strings", true)
                        .with("ignore_case", true),
                new PageRoute(command.apply("sessions"), "limit"),
                new PageRoute(command.apply("usage")).with("by", "session"),
                new PageRoute(command.apply("projects")),
                new PageRoute(command.apply("recap")),
                new PageRoute(command.apply("handoff"), "session"),
                new PageRoute(command.apply("audit")),
                new PageRoute(command.apply("status")),
                new PageRoute(command.apply("doctor")),
                new PageRoute(command.apply(EXPORT), "as").with("out", "-"));
    }

    /** A query that is asked while its words are being typed. */
    private static <Q, R> PageRoute typed(
            String name, Class<Q> type, Function<Q, TypedSearch<R>> search, Function<R, Object> view) {
        return new PageRoute(
                        own(
                                name,
                                type,
                                (request, context) -> map(context.engine().run(search.apply(request)), view)),
                        "query",
                        "limit")
                .with("include_current", true);
    }

    private static <Q> Operation<Q> own(String name, Class<Q> type, BiFunction<Q, Context, Answer<?>> query) {
        return new Operation<>(
                name,
                type,
                Operation.Placement.LOCAL,
                (request, context) -> context.respond(query.apply(request, context), style -> ""));
    }

    private static <R> Answer<Object> map(Answer<R> answer, Function<R, Object> view) {
        return new Answer<>(view.apply(answer.value()), answer.coverage());
    }
}
