package dev.precedent.indexer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Role;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Files that cannot be tailed: what a change costs, and what damage and exclusion do. */
class ExtractionTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private Path cursor() {
        Path file = fixture.write(fixture.home.resolve(".config/Cursor/User/globalStorage/state.vscdb"), "");
        Fixtures.execute(file, "create table cursorDiskKV (key text unique on conflict replace, value blob);");
        return file;
    }

    private static String chat(String id, String folder, String... prompts) {
        List<String> rows = new ArrayList<>();
        for (String prompt : prompts) {
            rows.add("('bubbleId:%s:%s', '{\"type\":1,\"text\":\"%2$s\"}')".formatted(id, prompt));
        }
        rows.add(
                "('composerData:%s', '{\"workspaceIdentifier\":{\"uri\":{\"fsPath\":\"%s\"}},\"fullConversationHeadersOnly\":[%s]}')"
                        .formatted(
                                id,
                                folder,
                                Stream.of(prompts)
                                        .map("{\"bubbleId\":\"%s\"}"::formatted)
                                        .collect(joining(","))));
        return "insert into cursorDiskKV values " + String.join(",", rows) + ";";
    }

    private List<String> gaps() {
        return fixture.search("anything").coverage().gaps().stream()
                .map(Gap::detail)
                .toList();
    }

    @Test
    void anOldRowIsReadAgainOnlyWhenVerifying() {
        Path file = cursor();
        Fixtures.execute(
                file,
                chat("old", "/w/shop", "apples")
                        + "with recursive n(i) as (select 1 union all select i + 1 from n where i < 3000) insert into cursorDiskKV select 'checkpointId:' || i, '' from n;");
        fixture.sync();
        Fixtures.execute(
                file,
                "update cursorDiskKV set value = replace(value, 'apples', 'grapes') where key like 'bubbleId:old:%';"
                        + chat("new", "/w/shop", "pears"));
        fixture.sync();
        assertThat(fixture.contents().said()).containsExactlyInAnyOrder("user: apples", "user: pears");
        fixture.precedent().sync(List.of(), true);
        assertThat(fixture.contents().said()).containsExactlyInAnyOrder("user: apples", "user: grapes", "user: pears");
    }

    @Test
    void aLockedDatabaseIsAGapUntilItIsFree() throws SQLException {
        Path file = cursor();
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file)) {
            Fixtures.execute(writer, "begin exclusive;" + chat("one", "/w/shop", "apples"));
            assertThat(gaps()).singleElement().asString().contains("locked");
            Fixtures.execute(writer, "commit;");
        }
        assertThat(gaps()).isEmpty();
        assertThat(fixture.texts("apples")).hasSize(1);
    }

    @Test
    void aDamagedOrUnknownDatabaseIsAGap() {
        Path file = cursor();
        Fixtures.execute(
                file, "drop table cursorDiskKV; create table chats (text); insert into chats values ('apples');");
        assertThat(gaps()).singleElement().asString().contains("rows in chats");
        fixture.write(file, "not a database ".repeat(100));
        assertThat(gaps()).singleElement().asString().contains("not a database");
    }

    @Test
    void anExcludedChatIsReadOnceTheExclusionIsLifted() {
        Fixtures.execute(cursor(), chat("one", "/w/shop", "apples") + chat("two", "/w/secret", "pears"));
        fixture.configure("exclude = /w/secret\n");
        fixture.sync();
        assertThat(fixture.contents().said()).containsExactly("user: apples");
        fixture.configure("");
        assertThat(fixture.texts("pears")).hasSize(1);
    }

    private static String conversations(int count, int words) {
        return IntStream.range(0, count)
                .mapToObj(number ->
                        "{\"uuid\":\"c%d\",\"chat_messages\":[{\"uuid\":\"m\",\"sender\":\"human\",\"text\":\"topic%1$d%s\"}]}"
                                .formatted(number, " é".repeat(words)))
                .collect(joining(" ,\r\n", "\uFEFF[", "]"));
    }

    /** A query's commit takes 8 MB, so this one resumes in the middle. */
    @Test
    void anExportLargerThanOneCommitIsReadWhole() {
        Path export = fixture.write(fixture.root.resolve("conversations.json"), conversations(12, 300_000));
        fixture.configure("root = " + export);
        assertThat(fixture.search("topic11").coverage())
                .returns(true, Coverage::complete)
                .returns(0L, Coverage::unparsed);
        assertThat(fixture.contents().entries()).hasSize(12);
    }

    @Test
    void aCutExportKeepsItsWholeConversationsAndIsAGap() {
        String whole = conversations(3, 1);
        fixture.configure("root = "
                + fixture.write(fixture.root.resolve("conversations.json"), whole.substring(0, whole.length() - 20)));
        assertThat(gaps()).singleElement().asString().contains("not valid JSON");
        assertThat(fixture.contents().said()).containsExactlyInAnyOrder("user: topic0 é", "user: topic1 é");
    }

    @Test
    void aDocumentOfAnUnknownShapeIsSearchedAndCounted() {
        fixture.write(fixture.home.resolve(".local/share/amp/threads/T-1234.json"), "{\"turns\":[\"apples\"]}");
        assertThat(fixture.search("apples").coverage().unparsed()).isEqualTo(1);
        assertThat(fixture.only("apples").role()).isEqualTo(Role.UNPARSED);
    }

    @Test
    void filesInAProjectAreFoundOnceTheHistoryKnowsIt() {
        Path project = fixture.root.resolve("shop");
        Path history = project.resolve(".aider.chat.history.md");
        fixture.write(history, "# aider chat started at 2026-03-02 12:00:00\n\n#### pears  \n");
        assertThat(fixture.texts("pears")).isEmpty();
        Fixtures.execute(cursor(), chat("one", project.toString(), "apples"));
        assertThat(fixture.only("pears").session().agent()).isEqualTo("aider");
        fixture.append(history, "\n#### plums  \n");
        assertThat(fixture.texts("plums")).hasSize(1);
    }

    @Test
    void aCallThatReusesAnIdIsKeptWithItsOwnOutcome() {
        String exchange = """
  {"type":"message","id":"a%d","message":{"role":"assistant","content":[{"type":"tool_use","id":"call_0","name":"Execute","input":{"command":"make"}}]}}
  {"type":"message","id":"b%1$d","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"call_0","content":"ran","is_error":%b}]}}
  """;
        fixture.write(
                fixture.home.resolve(".factory/sessions/one.jsonl"),
                exchange.formatted(1, true),
                exchange.formatted(2, false));
        fixture.sync();
        assertThat(fixture.contents().current())
                .containsExactly(
                        "tool_call ERROR: make", "tool_result ERROR: ran", "tool_call OK: make", "tool_result OK: ran");
    }

    @Test
    void aStaleCopyRevisesNothingAndALiveOneDoes() throws IOException {
        Path file = cursor();
        String reply = "insert into cursorDiskKV values ('bubbleId:one:%s', '{\"type\":2,\"text\":\"%s\"}');";
        Fixtures.execute(file, reply.formatted("a", "half"));
        Path copy = fixture.write(fixture.root.resolve("copy.vscdb"), Files.readAllBytes(file));
        Fixtures.execute(file, reply.formatted("a", "whole"));
        fixture.sync();
        Files.setLastModifiedTime(copy, FileTime.from(Instant.now().plusSeconds(5)));
        fixture.configure("root = " + copy);
        fixture.sync();
        assertThat(fixture.contents().said()).containsExactly("assistant: whole");
        Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));
        for (String text : List.of("more", "more again")) {
            Fixtures.execute(copy, reply.formatted("a", "whole") + reply.formatted("b", text));
            fixture.sync();
        }
        assertThat(fixture.contents().said()).containsExactly("assistant: whole", "assistant: more again");
    }

    @Test
    void aChatWaitsForItsWorkspaceIfItMayBeExcludedAndGetsItLaterIfNot() {
        Fixtures.execute(
                cursor(),
                "insert into cursorDiskKV values ('bubbleId:one:a', '{\"type\":1,\"text\":\"pears\",\"createdAt\":\"2026-03-02T12:00:00Z\"}');");
        Path workspace = fixture.write(
                fixture.home.resolve(".config/Cursor/User/workspaceStorage/a1/state.vscdb"), "damaged ".repeat(100));
        fixture.write(workspace.resolveSibling("workspace.json"), "{\"folder\":\"file://nas/work/shop\"}");
        fixture.configure("exclude = /w/secret\n");
        assertThat(fixture.texts("pears")).isEmpty();
        fixture.write(workspace, "");
        assertThat(fixture.only("pears").session().project())
                .as("an old chat does not wait for an idle database")
                .isNull();
        Fixtures.execute(
                workspace,
                "create table ItemTable (key, value); insert into ItemTable values ('composer.composerData', '{\"allComposers\":[{\"composerId\":\"one\"}]}');");
        assertThat(fixture.only("pears").session().project()).isEqualTo("//nas/work/shop");
    }

    @Test
    void anEditedPromptKeepsItsFirstWordingAndUnknownWordsAreCounted() {
        Path file = cursor();
        Fixtures.execute(file, chat("one", "/w/shop", "apples"));
        fixture.sync();
        Fixtures.execute(
                file,
                "insert into cursorDiskKV values ('bubbleId:one:apples', '{\"type\":1,\"text\":\"pears\"}'), ('bubbleId:two:a', '{\"type\":2,\"answer\":\"ripe plums\"}');");
        assertThat(fixture.texts("apples OR pears OR plums")).hasSize(3);
        assertThat(fixture.only("plums").role()).isEqualTo(Role.UNPARSED);
    }

    @Test
    void anOlderExportUndoesNothingOfOneThatWasDeleted() throws IOException {
        String export =
                "[{\"uuid\":\"c\",\"chat_messages\":[{\"uuid\":\"a\",\"sender\":\"human\",\"text\":\"apples\"}%s]}]";
        Path newer = fixture.write(
                fixture.root.resolve("exports/new.json"),
                export.formatted(",{\"uuid\":\"b\",\"sender\":\"human\",\"text\":\"pears\"}"));
        fixture.configure("root = " + newer.getParent());
        fixture.sync();
        Files.delete(newer);
        Path older = fixture.write(newer.resolveSibling("old.json"), export.formatted(""));
        fixture.sync();
        assertThat(fixture.contents().current()).containsExactly("user null: apples", "user null: pears");
        fixture.write(older, "garbage");
        assertThat(gaps()).containsExactly("no longer of a known format");
    }

    @Test
    void aLogTakesOverFromTheDocumentBesideIt() {
        String chat =
                "{\"customTitle\":\"%s\",\"requests\":[{\"requestId\":\"%1$s\",\"message\":{\"text\":\"%1$s\"}}]}";
        Path document = fixture.write(
                fixture.home.resolve(".config/Code/User/globalStorage/emptyWindowChatSessions/c1234.json"),
                chat.formatted("apples"));
        fixture.sync();
        fixture.write(document.resolveSibling("c1234.jsonl"), "{\"kind\":0,\"v\":" + chat.formatted("pears") + "}\n");
        fixture.sync();
        assertThat(fixture.contents().facts()).hasSize(1);
        assertThat(fixture.contents().current()).containsExactly("user null: pears");
    }

    @Test
    void aFilterByTimeSaysHowManySessionsHaveNone() {
        Fixtures.execute(cursor(), chat("one", "/w/shop", "apples"));
        assertThat(fixture.search("apples").coverage().undated()).isZero();
        assertThat(fixture.precedent()
                        .run(Requests.search("apples")
                                .with(Requests.where("since", "2020-01-01"))
                                .page(0, null))
                        .coverage()
                        .undated())
                .isEqualTo(1);
    }

    @Test
    void theWordsOfACancelledRoundAreKept() {
        fixture.write(fixture.home.resolve(".config/Code/User/globalStorage/emptyWindowChatSessions/c1234.json"), """
  {"requests":[{"requestId":"r","message":{"text":""},"response":[{"value":"Looking."},{"kind":"toolInvocationSerialized"},{"value":"It is the cache"}],
   "result":{"metadata":{"toolCallRounds":[{"response":"Looking.","toolCalls":[{"id":"c","name":"ls"}]}]}}}]}""");
        fixture.sync();
        assertThat(fixture.contents().said())
                .containsExactly("assistant: Looking.", "tool_call: ls", "assistant: It is the cache");
    }
}
