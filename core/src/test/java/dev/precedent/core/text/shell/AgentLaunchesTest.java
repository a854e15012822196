package dev.precedent.core.text.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentLaunchesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        cd ../w && nohup claude 'do it' &                             | claude
        tmux new-window -n claude 'cd w && codex "$(cat task.md)"'    | codex
        tmux send-keys -t work codex Enter                            | codex
        tmux kill-session -t codex                                    |
        tmux send-keys -t codex 'carry on' Enter                      |
        claude mcp list; codex --version                              |
        claude -p hello; codex exec hi                                |
        grep -r claude src                                            |
        """)
    void findsOnlyAgentsThatAreStarted(String line, String agent) {
        assertThat(AgentLaunches.in(line)).isEqualTo(agent == null ? Set.of() : Set.of(agent));
    }
}
