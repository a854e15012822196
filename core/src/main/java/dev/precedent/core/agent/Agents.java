package dev.precedent.core.agent;

import static java.util.stream.Collectors.toSet;

import dev.precedent.core.agent.adapter.Adapter;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.aider.AiderAgent;
import dev.precedent.core.agent.amp.AmpAgent;
import dev.precedent.core.agent.antigravity.AntigravityAgent;
import dev.precedent.core.agent.botbandit.BotBanditAgent;
import dev.precedent.core.agent.claude.ClaudeAgent;
import dev.precedent.core.agent.cline.ClineAgent;
import dev.precedent.core.agent.cline.KiloAgent;
import dev.precedent.core.agent.cline.RooAgent;
import dev.precedent.core.agent.codex.CodexAgent;
import dev.precedent.core.agent.continuedev.ContinueAgent;
import dev.precedent.core.agent.copilot.CopilotAgent;
import dev.precedent.core.agent.crush.CrushAgent;
import dev.precedent.core.agent.cursor.CursorAgent;
import dev.precedent.core.agent.droid.DroidAgent;
import dev.precedent.core.agent.gemini.GeminiAgent;
import dev.precedent.core.agent.goose.GooseAgent;
import dev.precedent.core.agent.kimi.KimiAgent;
import dev.precedent.core.agent.kiro.KiroAgent;
import dev.precedent.core.agent.openclaw.OpenClawAgent;
import dev.precedent.core.agent.opencode.OpenCodeAgent;
import dev.precedent.core.agent.pi.PiAgent;
import dev.precedent.core.agent.promptlog.PromptLogAdapter;
import dev.precedent.core.agent.qwen.QwenAgent;
import dev.precedent.core.agent.snapshot.SnapshotAdapter;
import dev.precedent.core.agent.vscode.VsCodeAgent;
import dev.precedent.core.agent.web.ChatGptAdapter;
import dev.precedent.core.agent.web.ClaudeAiAdapter;
import dev.precedent.core.agent.web.WebAgent;
import dev.precedent.core.agent.zed.ZedAgent;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.model.SourceName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The agents whose transcripts Precedent reads. */
public final class Agents {
    public static final List<Agent> ALL = List.of(
            new ClaudeAgent(),
            new CodexAgent(),
            new GeminiAgent(),
            new PiAgent(),
            new BotBanditAgent(),
            new CopilotAgent(),
            new OpenCodeAgent(),
            new CursorAgent(),
            new VsCodeAgent(),
            new ClineAgent(),
            new RooAgent(),
            new KiloAgent(),
            new QwenAgent(),
            new DroidAgent(),
            new AiderAgent(),
            new AmpAgent(),
            new ContinueAgent(),
            new CrushAgent(),
            new KimiAgent(),
            new KiroAgent(),
            new OpenClawAgent(),
            new AntigravityAgent(),
            new GooseAgent(),
            new ZedAgent(),
            new WebAgent("ChatGPT", new ChatGptAdapter()),
            new WebAgent("claude.ai", new ClaudeAiAdapter()));

    private static final Adapter SNAPSHOTS =
            new SnapshotAdapter(ALL.stream().map(Agent::name).collect(toSet()));

    /** The agents' adapters, followed by the one for Precedent's own snapshots. */
    public static final List<Adapter> ADAPTERS = Stream.concat(
                    ALL.stream().flatMap(agent -> agent.adapters().stream()), Stream.of(SNAPSHOTS))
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
            "OPENCODE_DB",
            "LOCALAPPDATA",
            "VSCODE_PORTABLE",
            "CURSOR_DATA_DIR",
            "CURSOR_CONFIG_DIR",
            "CLINE_DIR",
            "CLINE_DATA_DIR",
            "CLINE_SESSION_DATA_DIR",
            "KILO_DB",
            "QWEN_HOME",
            "QWEN_RUNTIME_DIR",
            "FACTORY_HOME_OVERRIDE",
            "AIDER_CHAT_HISTORY_FILE",
            "CONTINUE_GLOBAL_DIR",
            "CRUSH_GLOBAL_DATA",
            "KIMI_SHARE_DIR",
            "KIMI_CODE_HOME",
            "KIRO_HOME",
            "OPENCLAW_STATE_DIR",
            "GOOSE_PATH_ROOT",
            "FLATPAK_XDG_DATA_HOME");

    private static final Adapter PROMPT_LOGS = new PromptLogAdapter();

    private Agents() {}

    /** The environment variables in which agents pass their session id to the commands that they run. */
    public static List<String> sessionVariables() {
        return ALL.stream()
                .map(Agent::sessionVariable)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Whether every agent's transcripts are looked for in the same places. */
    public static boolean haveSameFolders(Home one, Home other) {
        boolean sameVariables =
                FOLDER_VARIABLES.stream().allMatch(name -> one.resolve(name, "").equals(other.resolve(name, "")));
        return one.folder().equals(other.folder())
                && (sameVariables
                        || ALL.stream().allMatch(agent -> agent.roots(one).equals(agent.roots(other))));
    }

    public static Adapter forSource(SourceName name) {
        return name.isImported() || name.agent().equals(SNAPSHOTS.agent())
                ? SNAPSHOTS
                : name.isPromptLog() ? PROMPT_LOGS : require(name.agent()).adapterFor(name);
    }

    public static Agent require(String name) {
        for (Agent agent : ALL) {
            if (agent.name().equals(name)) {
                return agent;
            }
        }
        throw new PrecedentException(
                PrecedentException.Kind.STORE_INCOMPATIBLE,
                "History of an agent called '%s' needs a newer release of Precedent. Upgrade it.".formatted(name));
    }

    /** The ids of the sessions that a process runs under, by agent. There are several if one agent started another. */
    public static Map<String, String> callingSessions(Map<String, String> environment) {
        Map<String, String> callers = new HashMap<>();
        for (Agent agent : ALL) {
            String id = environment.getOrDefault(agent.sessionVariable(), "");
            if (!id.isBlank()) {
                callers.put(agent.name(), id);
            }
        }
        return callers;
    }
}
