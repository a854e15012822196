package dev.precedent.core.text.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSplitterTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '¦', textBlock = """
            cd app && make; ls | wc -l          => [[cd, app], [make], [ls], [wc, -l]]
            git commit -m "a; b" # ls           => [[git, commit, -m, a; b]]
            X=1 sudo -u root timeout 5 make all => [[make, all]]
            if true; then ls; else pwd          => [[true], [ls], [pwd]]
            command -v git                      => [[command, -v, git]]
            echo "at $(date)" `pwd`             => [[date], [pwd], [echo, at ${output}, ${output}]]
            bash -lc 'cd a && ls'               => [[bash, -lc, cd a && ls], [cd, a], [ls]]
            ls ~/a '$HOME' "$HOME"              => [[ls, $HOME/a, \\$HOME, $HOME]]
            echo "never closed; ls              => [[echo, never closed; ls]]
            """)
    void splitsALineIntoCommandsAndWords(String line, String expected) {
        assertThat(words(line)).hasToString(expected);
    }

    @Test
    void aHereDocumentIsInputAndARedirectionIsOutput() {
        assertThat(CommandSplitter.split("cat > notes.md 2>/dev/null <<'EOF'\ngit push\nEOF\nls 2>&1"))
                .containsExactly(
                        new SimpleCommand(List.of("cat"), "git push\n", List.of("notes.md"), Set.of(), Set.of()),
                        new SimpleCommand(List.of("ls"), "", List.of(), Set.of(), Set.of()));
    }

    @Test
    void aHereDocumentForAShellIsSplitToo() {
        assertThat(words("sh <<EOF\ngit push\nEOF")).containsExactly(List.of("sh"), List.of("git", "push"));
    }

    @Test
    void onlyAPipeMakesAProgramUpstream() {
        assertThat(CommandSplitter.split("cat a | sort |\nuniq || true"))
                .map(SimpleCommand::upstream)
                .containsExactly(Set.of(), Set.of("cat"), Set.of("cat", "sort"), Set.of());
    }

    @Test
    void deepNestingDoesNotOverflowTheStack() {
        assertThat(words("$(".repeat(50_000) + "ls")).contains(List.of("ls"));
    }

    private static List<List<String>> words(String line) {
        return CommandSplitter.split(line).stream().map(SimpleCommand::words).toList();
    }
}
