package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Connects Cursor, VS Code, Cline and Qwen Code, which have no hooks. */
class EditorSetupTest extends AgentFolders {
    private static final String CLINE = "settings/cline_mcp_settings.json";
    private static final String EXTENSION = ".config/Cursor/User/globalStorage/saoudrizwan.claude-dev/";

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        install(folder, Map.of(".profile", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "cursor, .cursor/mcp.json, mcpServers, .agents",
        "vscode-copilot, .config/Code/User/mcp.json, servers, .agents",
        "vscode-copilot, Library/Application Support/Code/User/mcp.json, servers, .agents",
        "vscode-copilot, AppData/Roaming/Code - Insiders/User/mcp.json, servers, .agents",
        "vscode-copilot, .vscode-server/data/User/mcp.json, servers, .agents",
        "cline, .cline/data/" + CLINE + ", mcpServers, .agents",
        "qwen, .qwen/settings.json, mcpServers, .qwen"
    })
    void eachIsFoundConnectedAndRestored(String agent, String file, String servers, String skills) throws IOException {
        write(file, "{\r\n\t\"%s\": {\"other\": {\"command\": \"other\"}}\r\n}".formatted(servers));
        Map<String, String> before = files();

        assertThat(terminal.run("setup", "--apply", "--json")
                        .json()
                        .get("agents")
                        .items())
                .extracting(Json::text)
                .containsExactly(agent);
        Json listed = json(file).get(servers);
        assertThat(listed.get("other").text("command")).isEqualTo("other");
        assertThat(listed.get("precedent").text("command")).isEqualTo("/opt/my tools/precedent");
        assertThat(listed.get("precedent").get("args").items().getFirst().text())
                .isEqualTo("mcp");
        assertThat(home.resolve(skills).resolve("skills/precedent/SKILL.md")).exists();
        assertThat(terminal.run("setup", "--apply").out()).contains("nothing to change");

        terminal.run("setup", "--remove");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void everyEditionOfVsCodeIsConnectedButNoEditorBuiltOnIt() throws IOException {
        for (String editor : List.of("Code", "Code - Insiders", "Windsurf")) {
            write(".config/" + editor + "/User/settings.json", "{}");
        }
        terminal.run("setup", "--apply");
        assertThat(files().keySet())
                .filteredOn(file -> file.endsWith("mcp.json"))
                .containsExactlyInAnyOrder(".config/Code/User/mcp.json", ".config/Code - Insiders/User/mcp.json");
        assertThat(json(".config/Code/User/mcp.json")
                        .get("servers")
                        .get("precedent")
                        .text("type"))
                .isEqualTo("stdio");
        assertThat(home.resolve(".config/Code/User/prompts/precedent.instructions.md"))
                .content()
                .startsWith("---\napplyTo: \"**\"\n---\n## Past sessions");
    }

    @Test
    void clinesExtensionIsConnectedInItsOlderPlaceToo() throws IOException {
        write(EXTENSION + CLINE, "{\"mcpServers\": {}}");
        terminal.run("setup", "--apply", "--agent", "cline");
        for (String file : List.of(EXTENSION + CLINE, ".cline/data/" + CLINE)) {
            assertThat(json(file).get("mcpServers").get("precedent").text("command"))
                    .endsWith("precedent");
        }
        assertThat(home.resolve(".cline/rules/precedent.md")).content().contains("## Past sessions");
    }

    @Test
    void qwensFolderAndInstructionsMayBeRenamedAndEveryAgentsVariablesArePassedOn() throws IOException {
        write("moved/settings.json", "{\"context\": {\"fileName\": [\"NOTES.md\", \"QWEN.md\"]}}");
        Terminal.bare(
                Map.of("HOME", home.toString(), "QWEN_HOME", "~/moved", "KILO_DB", "beta.db"),
                Invocation.Terminals.NONE,
                "",
                List.of("setup", "--apply"));
        Json variables =
                json("moved/settings.json").get("mcpServers").get("precedent").get("env");
        assertThat(variables.text("QWEN_HOME")).isEqualTo(home.resolve("moved").toString());
        assertThat(variables.text("KILO_DB")).isEqualTo("beta.db");
        assertThat(home.resolve("moved/NOTES.md")).content().contains("## Past sessions");
    }

    @Test
    void askingForHooksThatDoNotExistIsAnErrorAloneAndANoteBesideOthers() throws IOException {
        Map<String, String> before = files();
        Terminal.Result alone = terminal.run("setup", "--apply", "--hooks", "--agent", "cursor,qwen");
        assertThat(alone.status()).isEqualTo(2);
        assertThat(alone.err()).contains("no hooks for cursor, qwen");
        assertThat(files()).isEqualTo(before);

        Terminal.Result mixed = terminal.run("setup", "--apply", "--hooks", "--agent", "Cursor,claude");
        assertThat(mixed.status()).isZero();
        assertThat(mixed.out()).contains("note: Precedent has no hooks for cursor.");
        assertThat(files()).containsOnlyKeys(".profile", ".claude/settings.json");
    }

    @Test
    void onlyAgentsThatCanBeConnectedAreTakenAndCompleted() {
        assertThat(terminal.run("setup", "--agent", "zed").err())
                .contains("'zed' is not a valid --agent", "opencode, cursor, vscode-copilot, cline, qwen.");
        String script = terminal.run("completion", "bash").out();
        assertThat(script.substring(
                        script.indexOf("function _picocli_precedent_setup"),
                        script.indexOf("function _picocli_precedent_grep")))
                .contains("vscode-copilot")
                .doesNotContain("zed");
    }

    private Json json(String file) throws IOException {
        return JsonReader.parse(Files.readString(home.resolve(file))).orElseThrow();
    }
}
