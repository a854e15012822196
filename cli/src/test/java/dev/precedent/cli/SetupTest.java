package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetupTest extends AgentFolders {
    private static final Map<String, String> SETTINGS = Map.of(
            ".claude.json", "{\"numStartups\":3,\"mcpServers\":{}}",
            ".claude/CLAUDE.md", "Be brief.",
            ".codex/config.toml",
                    "# mine\r\nmodel = \"any\"\r\n\r\n[mcp_servers.other] # kept\r\ncommand = \"other\"\r\n",
            ".gemini/settings.json",
                    "\uFEFF{\n\t// my theme\n\t\"theme\": \"dark\", /* and */\n\t\"mcpServers\": { // servers\n\t\t\"other\": {\"command\": \"other\"},\n\t},\n}\n",
            ".pi/agent/AGENTS.md", "",
            ".copilot/config.json", "{}",
            ".config/opencode/opencode.jsonc", "{\n  // nothing yet\n}\n");

    @BeforeEach
    void installAgents(@TempDir Path folder) throws IOException {
        install(folder, SETTINGS);
    }

    @Test
    void itShowsThenAppliesOnceAndRemovesToTheVeryBytes() throws IOException {
        Map<String, String> before = files();
        assertThat(terminal.run("setup", "--service").out())
                .contains("claude, codex, gemini, pi, copilot, opencode", "would update", "--apply");
        assertThat(files()).isEqualTo(before);

        assertThat(terminal.run("setup", "--apply", "--service").status()).isZero();
        Map<String, String> after = files();
        assertThat(after)
                .containsKeys(".agents/skills/precedent/SKILL.md", ".claude/skills/precedent/SKILL.md")
                .containsEntry(".claude.json.precedent-backup", SETTINGS.get(".claude.json"));
        for (String file : List.of(".claude.json", ".pi/agent/mcp.json", ".copilot/mcp-config.json")) {
            Json server = JsonReader.parse(after.get(file))
                    .orElseThrow()
                    .get("mcpServers")
                    .get("precedent");
            assertThat(server.text("command") + server.get("args"))
                    .startsWith("/opt/my tools/precedent[\"mcp\",\"--home\"");
        }
        assertThat(after.get(".codex/config.toml"))
                .startsWith(SETTINGS.get(".codex/config.toml"))
                .contains("[mcp_servers.precedent]\r\n");
        assertThat(after.get(".gemini/settings.json"))
                .contains("// my theme", "/* and */", "// servers", "\n\t\t\"precedent\": {");
        assertThat(after.get(".codex/AGENTS.md").lines()).hasSizeBetween(3, 10);
        assertThat(after.values()).anyMatch(text -> text.contains("/opt/my tools/precedent") && text.contains("watch"));

        assertThat(terminal.run("setup", "--apply", "--service").out()).contains("nothing to change");
        assertThat(files()).isEqualTo(after);
        assertThat(terminal.run("setup", "--remove").status()).isZero();
        assertThat(files()).isEqualTo(before);
        assertThat(home.resolve(".agents")).doesNotExist();
    }

    @Test
    void whatChangedMeanwhileSurvivesRemoval() throws IOException {
        terminal.run("setup", "--apply");
        Map<String, String> applied = files();
        write(
                ".claude.json",
                "{\"mcpServers\": {\"new\": {}, \"precedent\": {\"command\": \"old\", \"env\": {\"A\": \"1\"}}}}");
        write(
                ".codex/config.toml",
                applied.get(".codex/config.toml").replace("/opt/my", "/old")
                        + "[mcp_servers.precedent.env]\r\nA = \"1\"\r\n\r\n# later\r\n[tui]\r\n");
        write(".gemini/settings.json", applied.get(".gemini/settings.json").replace("dark", "light"));
        write(".claude/CLAUDE.md", applied.get(".claude/CLAUDE.md") + "Be kind.\n");
        terminal.run("setup", "--apply");
        assertThat(files().get(".claude.json")).contains("/opt/my tools", "\"env\"");
        assertThat(files().get(".codex/config.toml")).contains("/opt/my tools", "A = ");

        terminal.run("setup", "--remove");
        assertThat(files())
                .containsEntry(".claude.json", "{\"mcpServers\": {\"new\": {}}}")
                .containsEntry(".codex/config.toml", SETTINGS.get(".codex/config.toml") + "\r\n# later\r\n[tui]\r\n")
                .containsEntry(
                        ".gemini/settings.json",
                        SETTINGS.get(".gemini/settings.json").replace("dark", "light"))
                .containsEntry(".claude/CLAUDE.md", "Be brief.\nBe kind.\n");
    }

    @Test
    void aSharedSkillStaysForTheOthersAndALinkStaysALink() throws IOException {
        Path real = write("dotfiles/config.toml", "model = \"any\"\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.delete(home.resolve(".codex/config.toml"));
        Files.createSymbolicLink(home.resolve(".codex/config.toml"), real);
        terminal.run("setup", "--apply", "--agent", "codex,gemini");
        assertThat(real).content().contains("precedent");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");

        terminal.run("setup", "--remove", "--agent", "codex");
        assertThat(home.resolve(".codex/config.toml")).isSymbolicLink().hasContent("model = \"any\"");
        assertThat(home.resolve(".agents/skills/precedent/SKILL.md")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .gemini/settings.json | {"theme": }                  | not valid JSON at line 1
            .claude.json          | {"mcpServers": []}           | mcpServers is not a JSON object
            .codex/config.toml    | model = = 1                  | not valid TOML at line 1
            .codex/config.toml    | mcp_servers = { a = {} }     | cannot be changed by lines
            .claude/CLAUDE.md     | <!-- precedent:begin --> and | do not pair up
            """)
    void aFileThatCannotBeChangedSafelyStopsEverything(String file, String text, String message) throws IOException {
        write(file, text);
        Map<String, String> before = files();
        Terminal.Result result = terminal.run("setup", "--apply");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(file, message);
        assertThat(files()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[mcp_servers.precedent]\ncommand = \"old\"\nargs = [\n  \"mcp\", # [old]\n\n  \"old]\",\n]\nkept = 1\n",
                "[mcp_servers.precedent]\r\nargs = [\r\n  \"old\"]\r\ncommand = \"\"\"\r\nold\"\"\"\r\nkept = 1\r\n",
                "kept = 1\n[mcp_servers.precedent]"
            })
    void codexsEntryIsUpdatedHoweverItsLinesAreBroken(String own) throws IOException {
        Path file = write(".codex/config.toml", own);
        assertThat(terminal.run("setup", "--apply", "--agent", "codex").status())
                .isZero();
        assertThat(file)
                .content()
                .contains("command = \"/opt/my tools/precedent\"", "args = [\"mcp\", ", "kept = 1")
                .doesNotContain("\"old", "old\"", "[old]");
        terminal.run("setup", "--remove");
        assertThat(Files.readString(file)).isEqualTo(own);
    }

    @Test
    void anEntryThatWasWrittenByHandComesBack() throws IOException {
        String own = "{\"mcpServers\":{\"precedent\":{\"command\":\"mine\",\"env\":{\"A\":\"1\"}}}}";
        Path file = write(".gemini/settings.json", own);
        terminal.run("setup", "--apply");
        new Terminal(home, home.resolveSibling("another store")).run("setup", "--apply");
        terminal.run("setup", "--remove");
        assertThat(file).hasContent(own);
        assertThat(home.resolve(".pi/agent/mcp.json")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "claude,.claude/.config.json,.claude.json",
        "codex,.codex/AGENTS.override.md,.codex/AGENTS.md",
        "pi,.pi/agent/CLAUDE.md,.pi/agent/AGENTS.md"
    })
    void itChangesTheFileThatTheAgentReadsAndHidesNone(String agent, String inUse, String other) throws IOException {
        Files.deleteIfExists(home.resolve(other));
        write(inUse, "{\"own\": true}\n");
        Map<String, String> before = files();
        terminal.run("setup", "--apply", "--agent", agent);
        assertThat(home.resolve(inUse)).content().contains("own", "precedent");
        assertThat(home.resolve(other)).doesNotExist();
        terminal.run("setup", "--remove");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void removalFindsAFileThatHasSinceBeenHidden() throws IOException {
        terminal.run("setup", "--apply", "--agent", "codex");
        write(".codex/AGENTS.override.md", "Mine.\n");
        terminal.run("setup", "--remove");
        assertThat(home.resolve(".codex/AGENTS.md")).doesNotExist();
    }

    @Test
    void movedFoldersArePassedOnBesideTheUsersOwnVariables() throws IOException {
        Path settings = write(
                "moved/config.toml",
                "[mcp_servers.precedent]\ncommand = \"old\"\n\n[mcp_servers.precedent.env]\nA = \"1\"\n\n[tui]\nb = 2\n");
        Map<String, String> environment = Map.of("HOME", home.toString(), "CODEX_HOME", "~/moved");
        Terminal.Result result = Terminal.bare(
                environment,
                new Invocation.Terminals(false, false, false),
                "",
                List.of("setup", "--apply", "--agent", "codex,gemini"));
        String moved = '"' + home.resolve("moved").toString() + '"';
        assertThat(settings).content().contains("env = { A = \"1\", CODEX_HOME = " + moved + " }", "[tui]\nb = 2");
        assertThat(home.resolve(".gemini/settings.json")).content().contains("\"CODEX_HOME\": " + moved);
        assertThat(result.out())
                .contains("note: Gemini CLI disables every MCP server in a folder that you have not trusted");
    }
}
