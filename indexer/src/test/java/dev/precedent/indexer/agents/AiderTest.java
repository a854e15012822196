package dev.precedent.indexer.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Tokens;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AiderTest {
    private static final String SESSION = "2026-03-02 10:00:00";

    @AutoClose
    private final TestHome fixture = Fixtures.of("aider");

    private final Path file = fixture.home.resolve("projects/shop/.aider.chat.history.md");

    @Test
    void readsTheConversation() {
        assertThat(Conversations.firstLines(fixture, SESSION))
                .containsExactly(
                        "user: Round the tax",
                        "thinking: The rate depends on the country.",
                        "assistant: #### Plan",
                        "tool_call ok: src/tax.py",
                        "tool_call ok: docs/tax.md",
                        "tool_call ok: git commit -m 'fix: Round the tax'",
                        "tool_result ok: 1a2b3c4 fix: Round the tax",
                        "tool_call: pytest tests/tax",
                        "tool_result: collected 1 item",
                        "assistant: src/rates.py",
                        "tool_call error: src/rates.py",
                        "tool_result error: # 1 SEARCH/REPLACE block failed to match!");
        assertThat(fixture.search("tax").coverage())
                .extracting(Coverage::complete, Coverage::unparsed)
                .containsExactly(true, 0L);
    }

    @Test
    void describesTheSession() {
        SessionDetail detail = fixture.detail(SESSION);
        assertThat(detail.item().summary())
                .extracting(SessionSummary::title, SessionSummary::project)
                .containsExactly("Round the tax to cents", String.valueOf(file.getParent()));
        assertThat(detail.models()).containsExactly("deepseek/deepseek-chat");
        assertThat(detail.tokens()).isEqualTo(new Tokens(3000, 350, 4000, 1200, 0));
    }

    @Test
    void blamesTheEdit() throws IOException {
        assertThat(TaxChange.blamedSessions(fixture)).containsExactly(SESSION);
    }

    @Test
    void aFileThatGrowsEndsWithTheSameConversation() throws IOException {
        List<String> whole = Conversations.firstLines(fixture, SESSION);
        try (TestHome growing = new TestHome()) {
            growing.configure("root = ~/projects\n");
            // Aider writes each prompt, reply and note at once.
            for (String part : Files.readString(file).split("(?<=  \n)(?!####)", -1)) {
                growing.append(growing.home.resolve(fixture.home.relativize(file)), part);
                growing.sync();
            }
            assertThat(Conversations.firstLines(growing, SESSION)).isEqualTo(whole);
            assertThat(growing.only("confusing").caveats()).isEmpty();
        }
    }

    @Test
    void readsWindowsLineEndsAlike() throws IOException {
        List<String> before = Conversations.firstLines(fixture, SESSION);
        fixture.write(file, Files.readString(file).replace("\n", "\r\n"));
        assertThat(Conversations.firstLines(fixture, SESSION)).isEqualTo(before);
    }

    @Test
    void readsAFileThatAFormatterHasChanged() {
        fixture.append(file, """
# aider chat started at 2026-03-03 08:00:00

#### Explain this

#### stack trace

```
#### left open

> Tokens: 10 sent, 5 received.

#### Thanks
""");
        assertThat(Conversations.firstLines(fixture, "2026-03-03 08:00:00"))
                .containsExactly("user: Explain this", "assistant: ```", "user: Thanks");
    }

    @Test
    void keepsAReplyThatArrivedAfterAnotherLaunch() {
        fixture.append(
                file,
                "\n# aider chat started at 2026-03-03 08:00:00\n\n> Aider v0.86.1  \n\nA belated answer.\n\n> Tokens: 10 sent, 5 received.  \n");
        assertThat(fixture.only("belated").role()).isEqualTo(Role.ASSISTANT);
    }

    @Test
    void findsWholeFilesAndUnifiedDiffs() {
        fixture.append(
                file,
                "\n#### Add both  \n\n**src/fees.py**\n```\nSURCHARGE = 2\n```\n\n",
                "```diff\n--- src/vat.py\n+++ src/vat.py\n@@ ... @@\n+EXEMPTION = 3\n```\n\n> Applied edit to src\\fees.py  \n> Applied edit to src/vat.py  \n");
        assertThat(fixture.hits("SURCHARGE", Requests.where("tool", "edit")))
                .singleElement()
                .extracting(Excerpt::text)
                .asString()
                .startsWith("src\\fees.py");
        assertThat(fixture.hits("EXEMPTION", Requests.where("tool", "edit")))
                .singleElement()
                .extracting(Excerpt::text)
                .asString()
                .startsWith("src/vat.py");
    }

    @Test
    void aCloneOfTheProjectDoublesNothing() throws IOException {
        fixture.write(fixture.home.resolve("projects/clone").resolve(file.getFileName()), Files.readString(file));
        assertThat(fixture.hits("confusing")).hasSize(1);
        assertThat(fixture.precedent()
                        .run(Requests.usage("agent"))
                        .value()
                        .total()
                        .tokens()
                        .output())
                .isEqualTo(350);
    }

    @Test
    void leavesOutAKeyOnTheCommandLine() {
        fixture.sync();
        assertThat(fixture.contents().holding("--api-key").text())
                .isEqualTo("/usr/bin/aider --api-key ... --model deepseek");
    }
}
