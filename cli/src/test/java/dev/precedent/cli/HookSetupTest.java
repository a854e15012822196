package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.Part;
import dev.precedent.cli.setup.Setup;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Platform;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HookSetupTest extends AgentFolders {
    private static final Map<String, String> SETTINGS = Map.of(
            ".claude/settings.json",
            """
            {
                "hooks": {
                    "PreToolUse": [
                        {"matcher": "Bash", "hooks": [{"type": "command", "command": "curl http://localhost/mine"}]}
                    ],
                    "SessionStart": []
                },
                "model": "any"
            }
            """,
            ".codex/hooks.json",
            "{\"hooks\":{\"SessionStart\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"mine\"}]}]}}",
            ".gemini/settings.json",
            "\uFEFF{\r\n\t\"model\": \"any\", // mine\r\n\t\"hooks\": {\r\n\t\t\"AfterTool\": [\r\n\t\t\t{\"hooks\": []}, // kept\r\n\t\t],\r\n\t},\r\n}\r\n",
            ".pi/agent/extensions/mine.js",
            "export default () => {};\n",
            ".copilot/config.json",
            "{}",
            ".config/opencode/opencode.json",
            "{}");
    private static final String GEMINI = ".gemini/settings.json";
    private static final String CLAUDE = ".claude/settings.json";

    @BeforeEach
    void installAgents(@TempDir Path folder) throws IOException {
        install(folder, SETTINGS);
    }

    @Test
    void itShowsThenAppliesOnceAndRemovesToTheVeryBytes() throws IOException {
        Map<String, String> before = files();
        assertThat(terminal.run("setup", "--hooks").out())
                .contains("would update", "would create", "approve it with /hooks");
        assertThat(files()).isEqualTo(before);

        terminal.run("setup", "--hooks", "--apply");
        Map<String, String> after = files();
        assertThat(hooks(CLAUDE).fields())
                .containsOnlyKeys("SessionStart", "UserPromptSubmit", "PostToolUseFailure", "PreToolUse");
        assertThat(hooks(CLAUDE).get("PreToolUse").items())
                .extracting(group -> group.text("matcher"))
                .containsExactly("Bash", "Edit|MultiEdit|Write|NotebookEdit");
        assertThat(command(
                        hooks(".codex/hooks.json").get("SessionStart").items().getFirst()))
                .isEqualTo("mine");
        assertThat(after.get(GEMINI))
                .contains("{\"hooks\": []}, // kept\r\n", "\"timeout\": 5000")
                .doesNotContainPattern("[^\r]\n");
        assertThat(hooks(".copilot/hooks/precedent.json")
                        .get("preToolUse")
                        .items()
                        .getFirst()
                        .text("bash"))
                .contains("hook copilot --home", " preToolUse ");
        assertThat(after.get(".pi/agent/extensions/precedent.js"))
                .contains("[\"/opt/my tools/precedent\",\"hook\",\"pi\",\"--home\"")
                .doesNotContain("recall.js");
        assertThat(after.get(".config/opencode/plugins/precedent.js")).containsOnlyOnce("\nexport ");
        assertThat(after).doesNotContainKey(".claude.json");

        assertThat(terminal.run("setup", "--hooks", "--apply").out()).contains("nothing to change");
        assertThat(files()).isEqualTo(after);
        terminal.run("setup", "--hooks", "--remove");
        assertThat(files()).isEqualTo(before);
        assertThat(home.resolve(".copilot/hooks")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--apply; --apply --hooks; --remove",
                "--apply --hooks; --apply; --remove",
                "--apply --hooks; --apply; --remove --hooks; --remove",
                "--apply; --apply --hooks; --remove --hooks; --apply --hooks; --remove"
            })
    void theServerAndTheHooksShareAFileInAnyOrder(String steps) throws IOException {
        for (String settings : List.of("missing", "", "{\"hooks\": {}, \"mcpServers\": {}}", SETTINGS.get(GEMINI))) {
            write(GEMINI, settings);
            if (settings.equals("missing")) {
                Files.delete(home.resolve(GEMINI));
            }
            Map<String, String> before = files();
            for (String step : steps.split("; ", -1)) {
                assertThat(terminal.run(("setup --agent gemini " + step).split(" ", -1))
                                .status())
                        .isZero();
            }
            assertThat(files()).isEqualTo(before);
        }
    }

    @Test
    void removingTheHooksLeavesTheRest() throws IOException {
        terminal.run("setup", "--apply", "--service");
        Map<String, String> connected = files();
        terminal.run("setup", "--apply", "--hooks");
        terminal.run("setup", "--remove", "--hooks");
        assertThat(files()).isEqualTo(connected);
    }

    @Test
    void anOldPathIsUpdatedAndWhatChangedMeanwhileSurvives() throws IOException {
        terminal.run("setup", "--apply", "--hooks");
        String own = "{\"type\": \"command\", \"command\": \"later\"}";
        String edited =
                files().get(CLAUDE).replace("\"timeout\": 5", "\"timeout\": 9").replaceFirst("9}", "9}, " + own);
        write(CLAUDE, edited.replace("/opt/my tools", "/old"));
        write(GEMINI, files().get(GEMINI).replace("any", "other"));
        terminal.run("setup", "--apply");
        assertThat(files()).containsEntry(CLAUDE, edited);

        terminal.run("setup", "--remove");
        assertThat(files().get(CLAUDE))
                .contains(own + "]", "localhost/mine\"}]}\n        ]")
                .doesNotContain("precedent");
        assertThat(files()).containsEntry(GEMINI, SETTINGS.get(GEMINI).replace("any", "other"));
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Path real = write("dotfiles/claude.json", "{}\n");
        Files.delete(home.resolve(CLAUDE));
        Files.createSymbolicLink(home.resolve(CLAUDE), real);
        terminal.run("setup", "--apply", "--hooks");
        assertThat(real).content().contains("hook claude");
        terminal.run("setup", "--remove");
        assertThat(home.resolve(CLAUDE)).isSymbolicLink().hasContent("{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .claude/settings.json | {"hooks": }                    | not valid JSON
            .gemini/settings.json | {"hooks": []}                  | hooks is not a JSON object
            .codex/hooks.json     | {"hooks": {"PreToolUse": {}}}  | hooks.PreToolUse is not a JSON array
            """)
    void aBadFileStopsTheHooksAndNothingElse(String file, String text, String message) throws IOException {
        write(file, text);
        Map<String, String> before = files();
        assertThat(terminal.run("setup", "--apply", "--hooks").err()).contains(file, message);
        assertThat(files()).isEqualTo(before);
        assertThat(terminal.run("setup", "--apply").status()).isZero();
        terminal.run("setup", "--remove");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void theShellTakesPathsAsTextAndAMissingLauncherIsSilent() throws Exception {
        Path launcher = write("it's \"a\" $HOME `b` #c/precedent", "#!/bin/sh\nprintf '%s|' \"$CODEX_HOME\" \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        String moved = launcher.resolveSibling("codex").toString();
        Setup setup = new Setup(
                Platform.LINUX,
                new Home(home, Map.of("CODEX_HOME", moved), home),
                launcher,
                List.of("--store", "/a b"));
        write(GEMINI, "");
        setup.apply(
                setup.planConnect(List.of(AgentSetup.parse("claude"), AgentSetup.parse("gemini")), Set.of(Part.HOOKS)));
        assertThat(runAtStart(CLAUDE)).isEqualTo(moved + "|hook|claude|--store|/a b|");

        Files.delete(launcher);
        assertThat(runAtStart(CLAUDE)).isEmpty();
        assertThat(runAtStart(GEMINI)).isEqualTo("{}\n");
    }

    @Test
    void aPluginPassesOnTheAnswerAndOutlivesItsLauncher() throws Exception {
        assumeTrue(!output("sh", "-c", "command -v node || true").isEmpty(), "needs Node.js");
        Path launcher = write("it's $a/precedent", """
                #!/bin/sh
                grep -q '"prompt":"why"' && echo '{"hookSpecificOutput":{"additionalContext":"because"}}'
                """);
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Setup setup = new Setup(Platform.LINUX, new Home(home, Map.of(), home), launcher, List.of());
        setup.apply(
                setup.planConnect(List.of(AgentSetup.parse("pi"), AgentSetup.parse("opencode")), Set.of(Part.HOOKS)));
        write("package.json", "{\"type\": \"module\"}");
        Path agents = write("agents.js", """
                import extension from "./.pi/agent/extensions/precedent.js";
                import { Precedent } from "./.config/opencode/plugins/precedent.js";
                const pi = {};
                extension({ on: (name, handler) => (pi[name] = handler) });
                const answer = await pi.before_agent_start({ prompt: "why" }, { sessionManager: { getSessionId: () => "s" } });
                const parts = [{ id: "prt_1", type: "text", text: "why" }];
                await (await Precedent({}))["chat.message"]({ sessionID: "s" }, { parts });
                console.log(`${answer?.message.content} ${parts.map((part) => part.text)}`);
                """);
        assertThat(output("node", agents.toString())).isEqualTo("because why,because\n");

        Files.delete(launcher);
        assertThat(output("node", agents.toString())).isEqualTo("undefined why\n");
    }

    private String runAtStart(String file) throws Exception {
        return output(
                "sh", "-c", command(hooks(file).get("SessionStart").items().getLast()));
    }

    private static String output(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output;
    }

    private static String command(Json group) {
        return group.get("hooks").items().getFirst().text("command");
    }

    private Json hooks(String file) throws IOException {
        return JsonReader.parse(Files.readString(home.resolve(file)))
                .orElseThrow()
                .get("hooks");
    }
}
