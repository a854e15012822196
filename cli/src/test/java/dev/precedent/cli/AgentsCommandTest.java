package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.Agents;
import dev.precedent.core.agent.adapter.Agent;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentsCommandTest extends AgentFolders {
    private static final String TRANSCRIPT = """
            {"type":"user","uuid":"u1","sessionId":"%s","cwd":"/work/shop","timestamp":"2026-05-01T10:00:00Z","message":{"role":"user","content":"rename the basket"}}
            """;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        install(folder, Map.of(".profile", ""));
    }

    @Test
    void itCountsFilesWithoutAStoreAndSessionsThatOutliveTheirFiles() throws IOException {
        Path file = write(".claude/projects/shop/s1.jsonl", TRANSCRIPT.formatted("s1"));
        Terminal.Result unsynced = terminal.run("agents");
        assertThat(unsynced.status()).isZero();
        assertThat(unsynced.out())
                .startsWith(
                        "claude (Claude Code): 1 file, 0 sessions in the store\n  %s  1 file\nnothing found: codex, "
                                .formatted(home.resolve(".claude/projects")))
                .contains("precedent sync reads the rest");
        assertThat(terminal.store()).doesNotExist();

        terminal.run("sync");
        assertThat(terminal.run("agents").out())
                .contains("1 file, 1 session in the store", "projects  1 file, 1 session\n");
        Files.delete(file);
        assertThat(terminal.run("agents").out())
                .contains("0 files, 1 session in the store", "projects  0 files, 1 session\n");
    }

    @Test
    void anAgentThatIsNamedShowsEveryPlace() {
        assertThat(terminal.run("agents", "--agent", "Codex").out())
                .contains(home.resolve(".codex/archived_sessions").toString(), "absent")
                .doesNotContain("claude", "sync PATH");
        assertThat(terminal.run("agents", "--agent", "crush", "--agent", "chatgpt")
                        .out())
                .contains(
                        "history knows, or by precedent sync PATH: crush (.crush/crush.db)\n",
                        "export, by precedent sync PATH: chatgpt\n");
        Terminal.Result unknown = terminal.run("agents", "--agent", "emacs");
        assertThat(unknown.status()).isEqualTo(2);
        assertThat(unknown.err()).contains("'emacs'", "vscode-copilot");
    }

    @Test
    void aPathGivenToSyncIsListedUnderItsAgentAlone() throws IOException {
        Path copies = write("copies/s2.jsonl", TRANSCRIPT.formatted("s2")).getParent();
        terminal.run("sync", copies.toString());
        List<Json> agents =
                terminal.run("agents", "--json").json().get("agents").items();
        assertThat(agents)
                .extracting(agent -> agent.text("agent"))
                .isEqualTo(Agents.ALL.stream().map(Agent::name).toList());
        assertThat(agents.getFirst().get("places").items().getLast())
                .hasToString("{\"path\":\"%s\",\"exists\":true,\"files\":1,\"sessions\":1}".formatted(copies));
        assertThat(agents)
                .filteredOn(agent -> agent.toString().contains(copies.toString()))
                .hasSize(1);
    }

    @Test
    void withNoHistoryMessagesNameTheHomeFolderAndJsonEveryPlace() {
        String places = " places under " + home;
        assertThat(terminal.run("search", "basket").out())
                .contains(places + "; see precedent agents")
                .doesNotContain(".codex");
        assertThat(terminal.run("digest", "s1").err())
                .contains(places + ". See precedent agents.")
                .doesNotContain(".codex");
        assertThat(terminal.run("agents").out()).contains(places + "\n").hasLineCount(5);
        assertThat(terminal.run("search", "basket", "--json")
                        .json()
                        .get("coverage")
                        .get("looked_in")
                        .items())
                .extracting(Json::text)
                .contains(
                        home.resolve(".codex/sessions").toString(),
                        home.resolve(".qwen/projects").toString());
    }
}
