package dev.precedent.cli.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.operation.Context;
import dev.precedent.cli.operation.Exit;
import dev.precedent.cli.render.JsonOutput;
import dev.precedent.core.feature.recall.Cue;
import dev.precedent.core.feature.recall.Moment;
import dev.precedent.core.model.Param;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.request.Help;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

@Help(description = """
        Answer an agent's hook with history that bears on the moment.
        Reads the agent's payload on standard input, and always exits 0. precedent setup --hooks installs it.
        """, footer = """
        precedent recall shows what it would say, and precedent recall --log what it has said.
        """)
public record HookCommand(
        @Param(
                positional = true,
                label = "AGENT",
                help =
                        "claude, codex, gemini, copilot, opencode or pi; then the event, if the payload does not name it.")
        List<String> arguments,

        @Param(help = "Give the text for a session's start with its first prompt.")
        boolean startOnPrompt) {
    public static final String NAME = "hook";

    private static final int MAX_PAYLOAD = 1 << 20;

    /** Prints one line, which is empty where that means silence. */
    public int run(Context context) {
        String agent = arguments.isEmpty() ? "" : arguments.getFirst().toLowerCase(Locale.ROOT);
        if (context.invocation().terminals().in()) {
            throw PrecedentException.usage(
                    "hook reads an agent's payload on standard input. To try it by hand, use precedent recall.");
        }
        Json json = read(context);
        HookPayload payload =
                new HookPayload(json, arguments.size() > 1 ? arguments.get(1) : json.text("hook_event_name"));
        Optional<Cue> cue = payload.session().isEmpty() || !agent.matches("[a-z-]+")
                ? Optional.empty()
                : payload.cue(agent, context.invocation().workingFolder());
        String text = cue.isEmpty() ? "" : recall(context, agent, payload.reader(), cue.get());
        context.printer().line(answer(agent, payload, cue.map(Cue::moment).orElse(Moment.START), text));
        if (cue.isPresent() && cue.get().moment() == Moment.START) {
            context.printer().flush();
            context.invocation().host().syncInBackground(context);
        }
        return Exit.OK;
    }

    private String recall(Context context, String agent, String session, Cue cue) {
        return cues(context, session, cue).stream()
                .map(each -> context.engine().recall(agent, session, each))
                .filter(text -> !text.isEmpty())
                .collect(joining("\n\n"));
    }

    private List<Cue> cues(Context context, String session, Cue cue) {
        if (startOnPrompt && cue.moment() == Moment.START) {
            return List.of();
        }
        boolean startIsDue = startOnPrompt
                && cue.moment() == Moment.PROMPT
                && context.engine().recallLog(session).stream().noneMatch(item -> item.moment() == Moment.START);
        return startIsDue
                ? List.of(new Cue(Moment.START, "", cue.folder(), cue.sessions(), false, Set.of()), cue)
                : List.of(cue);
    }

    private static Json read(Context context) {
        try {
            byte[] bytes = context.invocation().streams().in().readNBytes(MAX_PAYLOAD);
            return JsonReader.parse(new String(bytes, UTF_8)).orElse(Json.MISSING);
        } catch (IOException unreadable) {
            return Json.MISSING;
        }
    }

    /** What an agent takes for no answer. */
    public static String silence(String agent) {
        return agent.equals("gemini") || agent.equals("copilot") ? "{}" : "";
    }

    private static String answer(String agent, HookPayload payload, Moment moment, String text) {
        if (text.isEmpty()) {
            return silence(agent);
        }
        Map<String, String> context = Map.of("additionalContext", text);
        Object answer = switch (agent) {
            case "copilot" -> context;
            case "gemini" -> Map.of("hookSpecificOutput", context);
            default ->
                Map.of(
                        "hookSpecificOutput",
                        new TreeMap<>(Map.of("hookEventName", eventName(payload, moment), "additionalContext", text)));
        };
        return JsonOutput.MAPPER.valueToTree(answer).toString();
    }

    private static String eventName(HookPayload payload, Moment moment) {
        return payload.json()
                .get("hook_event_name")
                .or(Json.of(
                        switch (moment) {
                            case START -> "SessionStart";
                            case PROMPT -> "UserPromptSubmit";
                            case FAILURE -> "PostToolUseFailure";
                            case EDIT -> "PreToolUse";
                        }))
                .text();
    }
}
