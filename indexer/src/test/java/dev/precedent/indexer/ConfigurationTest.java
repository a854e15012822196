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
    private final TestHome fixture = new TestHome();

    @Test
    void anExcludedProjectNeverReachesTheStoreUntilTheRuleGoes() {
        fixture.configure("# private work\nexclude = /work/diary\n");
        fixture.write(fixture.claude(1), line("{'type':'queue-operation','content':'dear diary'}"));
        fixture.write(fixture.beside(1, "tool-results/a.txt"), "diary output");
        fixture.write(fixture.claude(2), user("public"));
        fixture.write(fixture.beside(2, "tool-results/b.txt"), "public output");
        fixture.sync();
        fixture.append(fixture.claude(1), with(user("dear diary"), "cwd", "/work/diary/2026"));
        assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
        assertThat(fixture.texts("")).containsExactlyInAnyOrder("public", "public output");
        assertThat(TestHome.files(fixture.store.resolve("archive"))).hasSize(2);

        fixture.configure("");
        assertThat(fixture.hits("diary")).hasSize(2);
    }

    @Test
    void extraRootsAndPatternsApply() {
        fixture.configure("root = ~/exports\r\nredact = ACME-\\d{4}\r\n");
        fixture.write(fixture.home.resolve("exports/run.jsonl"), with(user("ticket ACME-1234"), "sessionId", "s"));
        assertThat(fixture.texts("ticket")).containsExactly("ticket [redacted:custom]");
    }

    @ParameterizedTest
    @CsvSource({
        "exlude = /a,not a setting",
        "exclude,write a setting",
        "root = relative,relative path",
        "redact = (a,not a valid RE2 pattern",
        "price = input=1 output=2,starts with its model",
        "price = m input=1,needs input and output",
        "price = m input=1 output=2 over=1000 input=2,needs input and output",
        "price = m input=-1 output=2,plain number",
        "price = m input=1 output=2 input=3,input twice",
        "price = m input=1 output=2 cached=1,not part of a price"
    })
    void aMistakeNamesItsLine(String line, String message) {
        fixture.configure("# fine\n\n" + line);
        assertThatThrownBy(fixture::sync).hasMessageContainingAll("config, line 3", message);
    }
}
