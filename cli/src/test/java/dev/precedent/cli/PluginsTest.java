package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.cli.render.JsonOutput;
import dev.precedent.cli.setup.AgentSetup;
import dev.precedent.cli.setup.Part;
import dev.precedent.cli.setup.Setup;
import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.model.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Claude Code plugin and the Gemini extension stay in step with what setup installs. */
class PluginsTest {
    private static final Path PLUGINS = Path.of("src/main/plugins");

    @ParameterizedTest
    @CsvSource({
        "claude, .claude/settings.json, .claude-plugin/plugin.json",
        "gemini, .gemini/settings.json, gemini-extension.json"
    })
    void itHasSetupsHooksAndSkillAndTheProjectsVersion(
            String agent, String settings, String manifest, @TempDir Path home) throws IOException {
        Setup setup = new Setup(Platform.LINUX, new Home(home, Map.of(), home), Path.of("precedent"), List.of());
        setup.apply(setup.planConnect(
                List.of(AgentSetup.parse(agent), AgentSetup.parse("claude")), Set.of(Part.HOOKS, Part.SKILL)));
        Path plugin = PLUGINS.resolve(agent);
        assertThat(JsonOutput.MAPPER.readTree(plugin.resolve("hooks/hooks.json").toFile()))
                .isEqualTo(JsonOutput.MAPPER.readTree(
                        Files.readString(home.resolve(settings)).replace(" # Written by precedent setup", "")));
        // Gemini CLI copies a link as it is, so its extension needs a copy of the skill.
        assertThat(Files.readString(home.resolve(".claude/skills/precedent/SKILL.md")))
                .startsWith(Files.readString(plugin.resolve("skills/precedent/SKILL.md")) + "\n<!-- Written");
        String version = JsonOutput.MAPPER
                .readTree(plugin.resolve(manifest).toFile())
                .path("version")
                .asText();
        assertThat(Files.readString(Path.of("../pom.xml"))).contains("\n  <version>" + version + "</version>");
    }
}
