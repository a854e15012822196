package dev.precedent.cli.render;

import static java.util.stream.Collectors.joining;

import dev.precedent.core.agent.adapter.ShellQuoting;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.ReadRequest;
import dev.precedent.core.feature.read.ReadResult;
import dev.precedent.core.feature.read.Window;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Role;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** Formats the result of {@code read}. */
public final class ReadResultView {
    private static final int ATTEMPTS = 4;
    /** Below this budget for each target, navigation hints are shortened to leave room for the text. */
    private static final int TIGHT_BUDGET = 1000;

    private ReadResultView() {}

    /** Reads again with a smaller budget if headings and paths took more room than was set aside for them. */
    public static Answer<ReadResult> fitted(
            ReadRequest request, Function<ReadRequest, Answer<ReadResult>> read, Style style) {
        Style plain = style.withoutColour();
        Answer<ReadResult> answer = read.apply(request);
        int budget = request.maxCharacters();
        for (int attempt = 1; attempt < ATTEMPTS && budget > 1 && budget < Integer.MAX_VALUE; attempt++) {
            int excess = render(answer, request, plain).length() - request.maxCharacters();
            if (excess <= 0) {
                break;
            }
            budget = Math.max(1, budget - attempt * excess - 10);
            answer = read.apply(request.withBudget(budget));
        }
        return answer;
    }

    public static String of(Answer<ReadResult> answer, ReadRequest request, Style style) {
        String text = render(answer, request, style);
        return style.colour() ? text : Truncation.truncate(text, request.maxCharacters());
    }

    private static String render(Answer<ReadResult> answer, ReadRequest request, Style requestedStyle) {
        boolean tight =
                request.maxCharacters() < TIGHT_BUDGET * request.targets().size();
        Style style = tight ? requestedStyle.plain() : requestedStyle;
        EntryLayout layout = new EntryLayout(style);
        Map<Role, Integer> hidden = new EnumMap<>(Role.class);
        List<String> hints = new ArrayList<>();
        for (Window window : answer.value().windows()) {
            layout.heading(
                    window.session(),
                    window.entries().isEmpty()
                            ? null
                            : window.entries().getFirst().time());
            for (Excerpt entry : window.entries()) {
                boolean named = window.requested() != null
                        && window.requested().record().equals(entry.ref().record());
                layout.entry(
                        named ? "> " : "",
                        entry,
                        entry.ref().record(),
                        layout.block(entry, !named && entry.role() == Role.TOOL_CALL && request.abridgesCalls()));
                window.errorOf(entry)
                        .ifPresent(error -> layout.line("  " + style.faint("its error, at ")
                                + style.ref(error.ref().toString()) + ": " + layout.block(error, false)));
            }
            if (window.note() != null) {
                layout.line("note: " + window.note());
            }
            window.hidden().forEach((role, count) -> hidden.merge(role, count, Integer::sum));
            hints.add(
                    tight && answer.value().windows().size() > 1
                            ? ""
                            : navigationHints(window, flags(request), !tight, style));
        }
        layout.line(CoverageView.text(answer.coverage()) + (tight ? "" : hidden(hidden)));
        hints.stream().filter(hint -> !hint.isEmpty()).forEach(layout::line);
        return layout.toString();
    }

    private static String navigationHints(Window window, String flags, boolean withEarlier, Style style) {
        StringJoiner hints = new StringJoiner(" | ");
        if (window.later() != null) {
            hints.add("next: precedent read " + window.later() + flags + style.flags());
        }
        if (withEarlier && window.earlier() != null) {
            hints.add("earlier: precedent read " + window.earlier() + flags + style.flags());
        }
        return hints.toString();
    }

    /** The flags that another {@code read} needs in order to show the same kinds of entries. */
    private static String flags(ReadRequest request) {
        Filters filters = request.filters();
        return (request.full() ? " --full" : "")
                + (request.tools() ? " --tools" : "")
                + (request.thinking() ? " --thinking" : "")
                + (filters.failed() ? " --failed" : "")
                + (filters.ok() ? " --ok" : "")
                + flag("role", filters.roles().stream().map(Role::label))
                + flag("tool", filters.tools().stream())
                + flag("edited", filters.edited().stream())
                + flag("model", filters.models().stream())
                + flag("branch", filters.branches().stream())
                + flag(
                        "since",
                        Optional.ofNullable(filters.from()).stream()
                                .map(span -> span.start().toString()))
                + flag(
                        "until",
                        Optional.ofNullable(filters.to()).stream()
                                .map(span -> span.end().minusMillis(1).toString()));
    }

    private static String flag(String name, Stream<String> values) {
        return values.map(value -> " --" + name + " " + ShellQuoting.forUser(value))
                .collect(joining());
    }

    private static String hidden(Map<Role, Integer> hidden) {
        StringJoiner parts = new StringJoiner(", ", " | hidden: ", "").setEmptyValue("");
        hidden.forEach((role, count) -> parts.add(count
                + switch (role) {
                    case TOOL_RESULT -> " results (--tools)";
                    case THINKING -> " thinking (--thinking)";
                    case SYSTEM -> " injected";
                    case TOOL_CALL -> " calls";
                    case USER, ASSISTANT, SUMMARY, UNPARSED -> " " + role.label();
                }));
        return parts.toString();
    }
}
