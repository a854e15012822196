package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mistakes that are found before any cluster is asked. */
class TeamSettingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    ''                                            | team.url = https://HOST:9200
    team.url = host:9200                          | line 1: team.url is one address
    team.url = https://me:opensesame@host.invalid | must hold no credentials
    team.index = a/b                              | team.index starts with a letter
    team.share = ../shop                          | is a relative path
    team.include = all                            | thinking, injected or tool_output
    team.urls = x                                 | is not a setting
    team.url = http://127.0.0.1:1                 | team.name = YOUR NAME
    """)
    void aMistakeInTheConfigurationIsNamed(String line, String message) throws IOException {
        Teammate alice = new Teammate(folder, "alice", "unused");
        alice.write("home/.config/precedent/config", line);
        Terminal.Result result = alice.run("team", "publish", "--dry-run");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("opensesame");
    }

    @ParameterizedTest
    @ValueSource(strings = {"search.invalid", "127.0.0.1.invalid", "localhost.invalid"})
    void credentialsDoNotGoOverPlainHttpBeyondLoopback(String host) throws IOException {
        Teammate alice = new Teammate(folder, "alice", "unused");
        alice.configure("http://" + host);
        alice.environment = Map.of("PRECEDENT_TEAM_TOKEN", "abc");
        assertThat(alice.run("search", "--team", "word").err())
                .contains("Credentials are not sent over plain HTTP to " + host);
    }

    @Test
    void withoutATeamNoneOfItsCodeIsLoaded() throws Exception {
        Path loaded = folder.resolve("classes.txt");
        Process search = new Terminal(Terminal.DEMO, folder.resolve("store"))
                .start(List.of("-Xlog:class+load:file=" + loaded), "search", "retry");
        assertThat(new String(search.getInputStream().readAllBytes(), UTF_8)).contains("coverage: complete");
        assertThat(search.waitFor()).isZero();
        assertThat(Files.readAllLines(loaded))
                .anyMatch(line -> line.contains("SearchRequest"))
                .noneMatch(line ->
                        line.matches(".*] (org\\.opensearch|org\\.apache\\.hc|dev\\.precedent\\.indexer\\.team)\\..*"));
    }
}
