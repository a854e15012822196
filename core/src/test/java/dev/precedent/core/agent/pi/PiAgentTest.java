package dev.precedent.core.agent.pi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.adapter.Home;
import dev.precedent.core.agent.adapter.Root;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PiAgentTest {
    @TempDir
    Path home;

    @Test
    void theConfiguredSessionFolderIsScannedToo() throws IOException {
        assertThat(rootsWith("~/chats")).containsExactly(home.resolve(".pi/agent/sessions"), home.resolve("chats"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "relative", "/no\0path", "~/no\0path"})
    void anUnusableSessionFolderIsIgnored(String folder) throws IOException {
        assertThat(rootsWith(folder)).containsExactly(home.resolve(".pi/agent/sessions"));
    }

    private List<Path> rootsWith(String sessionDir) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".pi/agent")).resolve("settings.json"),
                Json.object(Map.of("sessionDir", Json.of(sessionDir))).toString());
        return new PiAgent()
                .roots(new Home(home, Map.of(), home)).stream().map(Root::path).toList();
    }
}
