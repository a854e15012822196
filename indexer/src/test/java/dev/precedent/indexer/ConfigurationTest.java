package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.indexer.testing.TestHome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    @AutoClose
    private final TestHome bench = new TestHome();

    @Test
    void anExcludedProjectNeverReachesTheStoreUntilTheRuleGoes() {
        bench.configure("# private work\nexclude = /work/diary\n");
        bench.write(bench.claude(1), line("{'type':'queue-operation','content':'dear diary'}"));
        bench.write(bench.beside(1, "tool-results/a.txt"), "diary output");
        bench.write(bench.claude(2), user("public"));
        bench.write(bench.beside(2, "tool-results/b.txt"), "public output");
        bench.sync();
        bench.append(bench.claude(1), with(user("dear diary"), "cwd", "/work/diary/2026"));
        assertThat(bench.precedent().sync().coverage().complete()).isTrue();
        assertThat(bench.texts("")).containsExactlyInAnyOrder("public", "public output");
        assertThat(TestHome.files(bench.store.resolve("archive"))).hasSize(2);

        bench.configure("");
        assertThat(bench.hits("diary")).hasSize(2);
    }

    @Test
    void extraRootsAndPatternsApply() {
        bench.configure("root = ~/exports\r\nredact = ACME-\\d{4}\r\n");
        bench.write(bench.home.resolve("exports/run.jsonl"), with(user("ticket ACME-1234"), "sessionId", "s"));
        assertThat(bench.texts("ticket")).containsExactly("ticket [redacted:custom]");
    }

    @ParameterizedTest
    @CsvSource({
        "exlude = /a,not a setting",
        "exclude,write a setting",
        "root = relative,relative path",
        "redact = (a,not a valid RE2 pattern"
    })
    void aMistakeNamesItsLine(String line, String message) {
        bench.configure("# fine\n\n" + line);
        assertThatThrownBy(bench::sync).hasMessageContainingAll("config, line 3", message);
    }
}
