package dev.precedent.indexer.agents;

import static dev.precedent.indexer.agents.Conversations.editsOf;
import static dev.precedent.indexer.agents.Conversations.said;
import static dev.precedent.indexer.agents.Conversations.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CursorTest {
    @AutoClose
    private final TestHome fixture = Fixtures.of("cursor");

    private final Path database = fixture.home.resolve(".config/Cursor/User/globalStorage/state.vscdb");

    private static String id(int chat) {
        return "c0000000-0000-4000-8000-%012d".formatted(chat);
    }

    private Path transcript(int chat) {
        return fixture.home.resolve(".cursor/projects/work-shop/agent-transcripts/%1$s/%1$s.jsonl".formatted(id(chat)));
    }

    private void update(String key, String from, String to) {
        Fixtures.execute(
                database,
                "update cursorDiskKV set value = replace(value, '%s', '%s') where key = '%s'".formatted(from, to, key));
    }

    private void addOtherRows(int count) {
        Fixtures.execute(database, """
                with recursive n(i) as (select 1 union all select i + 1 from n where i < %d)
                insert into cursorDiskKV select 'checkpointId:' || hex(randomblob(8)), '{}' from n""".formatted(count));
    }

    @Test
    void chatInTheDatabaseAndInATranscriptIsOneSessionWithoutDoubles() {
        assertThat(said(fixture, id(1)))
                .containsExactly(
                        "user: Why are invoices a cent short?",
                        "thinking: Halves may be rounded down.",
                        "tool_call error: pytest tests/invoices",
                        "tool_result error: 1 failed\nExit code: 1",
                        "tool_call ok: /work/shop/invoice.py\nnew_string: total = bankers_round(price * rate)\nold_string: total = round(price * rate)",
                        "tool_call ok: /work/shop/rates.py\nnew_string: VAT = 21\nold_string: VAT = 19",
                        "assistant: Halves now round to even.",
                        "user undone: Switch to floats instead.");
        assertThat(editsOf(fixture, "invoice.py")).hasSize(1);
        assertThat(fixture.only("pytest").tool()).isEqualTo("run_terminal_command_v2");
        SessionDetail detail = fixture.detail(id(1));
        assertThat(detail.sources()).hasSize(2);
        assertThat(detail.counts().commands()).isEqualTo(1);
        assertThat(detail.tokens().total()).isEqualTo(940);
        assertThat(detail.item().summary())
                .extracting(SessionSummary::title, SessionSummary::project, SessionSummary::model)
                .containsExactly("Invoice rounding", "/work/shop", "composer-2");
    }

    @Test
    void olderChatsAreReadAndTakeTheirProjectFromTheWorkspace() {
        assertThat(said(fixture, id(2))).hasSize(4).endsWith("tool_result error: The user refused this call.");
        assertThat(fixture.detail(id(2)).counts().edits()).isZero();
        assertThat(said(fixture, id(3)))
                .containsExactly("user: List the coupons.", "tool_call ok: coupons.txt", "tool_result ok: SPRING10");
        assertThat(said(fixture, id(6)))
                .containsExactly("user: Validate Dutch postcodes.", "assistant: Use four digits and two letters.");
        assertThat(List.of(2, 3, 6))
                .allSatisfy(
                        chat -> assertThat(summary(fixture, id(chat)).project()).isEqualTo("/work/old shop"));
        assertThat(fixture.only("\"List the coupons\"").time()).isNull();
        assertThat(fixture.hits("unsent")).isEmpty();
    }

    @Test
    void deletedBubbleIsMarkedUndone() {
        fixture.sync();
        Fixtures.execute(database, "delete from cursorDiskKV where key = 'bubbleId:%s:b6'".formatted(id(1)));

        assertThat(said(fixture, id(1)))
                .contains("user: Why are invoices a cent short?", "assistant undone: Halves now round to even.");
    }

    @Test
    void deletingAllBubblesUndoesNothing() {
        List<String> before = said(fixture, id(2));
        Fixtures.execute(database, "delete from cursorDiskKV where key like 'bubbleId:%'");

        assertThat(said(fixture, id(2))).isEqualTo(before);
    }

    @Test
    void bubbleThatIsUpdatedInPlaceIsRevised() {
        addOtherRows(500);
        fixture.sync();
        update("bubbleId:" + id(2) + ":b2", "an index", "an index on owner");

        assertThat(said(fixture, id(2)))
                .filteredOn(entry -> entry.startsWith("assistant"))
                .containsExactly("assistant: The basket query lacks an index on owner.");
    }

    @Test
    void newBubbleIsReadWithoutTheOldOnes() {
        addOtherRows(3000);
        fixture.sync();
        // This change shows only if the old row is read again.
        update("bubbleId:" + id(2) + ":b2", "an index", "a cache");
        Fixtures.execute(
                database,
                "insert into cursorDiskKV values ('bubbleId:%s:b4', '{\"type\":2,\"text\":\"Stopped.\"}')"
                        .formatted(id(2)));
        update("composerData:" + id(2), "}]", "},{\"bubbleId\":\"b4\",\"type\":2}]");

        assertThat(said(fixture, id(2)))
                .hasSize(5)
                .contains("assistant: The basket query lacks an index.")
                .endsWith("assistant: Stopped.");
    }

    @Test
    void oldBubblesWithoutAChatAreRead() {
        Fixtures.execute(database, "delete from cursorDiskKV where key = 'composerData:%s'".formatted(id(2)));
        addOtherRows(3000);

        assertThat(said(fixture, id(2))).contains("user: Speed up the basket page.");
    }

    @Test
    void transcriptGivesTimeProjectEditsAndSubagents() {
        assertThat(fixture.only("\"Add a sitemap\"").time()).isEqualTo("2026-03-01T11:00:00Z");
        assertThat(summary(fixture, id(8)).project()).isEqualTo("/work/shop");
        assertThat(editsOf(fixture, "sitemap.xml")).hasSize(1);
        assertThat(summary(fixture, id(9)).parent())
                .isEqualTo(summary(fixture, id(8)).key());
    }

    @Test
    void transcriptThatIsRewrittenForEachTurnStaysOneSource() throws IOException {
        List<String> before = said(fixture, id(8));
        String firstTurn = Files.readString(transcript(8)).replaceFirst(".*turn_ended.*\n", "");
        String prompt =
                "{\"role\":\"user\",\"message\":{\"content\":[{\"type\":\"text\",\"text\":\"<user_query>%s</user_query>\"}]}}\n";
        fixture.write(transcript(8), firstTurn, prompt.formatted("Compress it."));
        fixture.sync();
        fixture.write(transcript(8), firstTurn, prompt.formatted("Publish it now."));

        assertThat(said(fixture, id(8)))
                .hasSize(before.size() + 2)
                .containsAll(before)
                .endsWith("user undone: Compress it.", "user: Publish it now.");
        assertThat(fixture.detail(id(8)).sources()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void textTranscriptSeparatesThinkingRepliesAndFileText(String lineEnd) throws IOException {
        Path file = transcript(10).getParent().resolveSibling(id(10) + ".txt");
        fixture.write(file, Files.readString(file).replace("\n", lineEnd));

        assertThat(said(fixture, id(10)))
                .containsExactly(
                        "user: Schedule the nightly backup.",
                        "thinking: A timer would do.\n\nCron is simpler still.",
                        "assistant: I will add a cron job.",
                        "tool_call: /work/shop/backup.yml\ncontents: job:\n  path: /var/backups\n  schedule: nightly",
                        "thinking: Nothing is left.",
                        "assistant: The backup runs at two.");
    }

    @Test
    void cliStoreGivesOnlyItsMessages() {
        assertThat(said(fixture, id(11)))
                .containsExactly(
                        "user: Upgrade the mailer.",
                        "tool_call error: npm update mailer",
                        "tool_call ok: /work/shop/mail.js\nnew_string: v2\nold_string: v1",
                        "tool_result error: registry unreachable",
                        "tool_result ok: The file was updated.",
                        "assistant: The mailer uses v2.",
                        "summary: The upgrade is half done.");
        assertThat(summary(fixture, id(11)))
                .extracting(SessionSummary::title, SessionSummary::project, SessionSummary::model)
                .containsExactly("Mailer upgrade", "/work/shop", "gpt-5");
    }

    @Test
    void everyFormatIsFoundOutsideItsPlace() throws IOException {
        Files.createDirectories(fixture.home.resolve("Downloads"));
        Files.move(fixture.home.resolve(".cursor"), fixture.home.resolve("Downloads/cursor"));
        Files.move(fixture.home.resolve(".config/Cursor"), fixture.home.resolve("Downloads/editor"));

        assertThat(List.of(1, 2, 3, 6, 8, 9, 10, 11))
                .allSatisfy(chat -> assertThat(said(fixture, id(chat))).isNotEmpty());
    }
}
