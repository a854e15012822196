package dev.precedent.core.agent;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.botbandit.BotBanditAdapter;
import dev.precedent.core.agent.claude.ClaudeAdapter;
import dev.precedent.core.agent.codex.CodexAdapter;
import dev.precedent.core.agent.copilot.CopilotAdapter;
import dev.precedent.core.agent.gemini.GeminiAdapter;
import dev.precedent.core.agent.opencode.OpenCodeAdapter;
import dev.precedent.core.agent.pi.PiAdapter;
import dev.precedent.core.agent.promptlog.PromptLogAdapter;
import dev.precedent.core.agent.snapshot.SnapshotAdapter;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The agents whose transcripts Precedent reads. */
public final class Agents {
    public static final List<Adapter> ALL = List.of(
            new ClaudeAdapter(),
            new CodexAdapter(),
            new GeminiAdapter(),
            new PiAdapter(),
            new BotBanditAdapter(),
            new CopilotAdapter(),
            new OpenCodeAdapter());

    /** The agents' adapters, followed by the one for Precedent's own snapshots. */
    public static final List<Adapter> FORMATS = Stream.concat(
                    ALL.stream(),
                    Stream.of(
                            new SnapshotAdapter(ALL.stream().map(Adapter::agent).collect(toSet()))))
            .toList();

    /** Every environment variable that overrides an agent's folders. */
    public static final List<String> FOLDER_VARIABLES = List.of(
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "APPDATA",
            "CLAUDE_CONFIG_DIR",
            "CODEX_HOME",
            "GEMINI_CLI_HOME",
            "PI_CODING_AGENT_DIR",
            "PI_CODING_AGENT_SESSION_DIR",
            "COPILOT_HOME",
            "OPENCODE_DB");

    private static final Adapter PROMPT_LOGS = new PromptLogAdapter();

    private Agents() {}

    /** The environment variables in which agents pass their session id to the commands that they run. */
    public static List<String> sessionVariables() {
        return ALL.stream()
                .map(Adapter::sessionVariable)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Whether every agent's transcripts are looked for in the same places. */
    public static boolean haveSameFolders(Home one, Home other) {
        boolean sameVariables =
                FOLDER_VARIABLES.stream().allMatch(name -> one.resolve(name, "").equals(other.resolve(name, "")));
        return one.folder().equals(other.folder())
                && (sameVariables
                        || ALL.stream().allMatch(adapter -> adapter.roots(one).equals(adapter.roots(other))));
    }

    public static Adapter forSource(SourceName name) {
        return name.isImported() ? FORMATS.getLast() : name.isPromptLog() ? PROMPT_LOGS : require(name.agent());
    }

    public static Adapter require(String agent) {
        for (Adapter adapter : FORMATS) {
            if (adapter.agent().equals(agent)) {
                return adapter;
            }
        }
        throw new PrecedentException(
                PrecedentException.Kind.STORE_INCOMPATIBLE,
                "History of an agent called '%s' needs a newer release of Precedent. Upgrade it.".formatted(agent));
    }

    /** The ids of the sessions that a process runs under, by agent. There are several if one agent started another. */
    public static Map<String, String> callingSessions(Map<String, String> environment) {
        Map<String, String> callers = new HashMap<>();
        for (Adapter adapter : ALL) {
            String id = environment.getOrDefault(adapter.sessionVariable(), "");
            if (!id.isBlank()) {
                callers.put(adapter.agent(), id);
            }
        }
        return callers;
    }
}
