package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.line;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.model.Outcome;
import dev.precedent.core.model.Ref;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.OneSession;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The databases of both generations, while OpenCode writes to them. */
class OpenCodeTest {
    private static final String NEWER_TABLES = """
    create table session_v2(id text primary key, parent_id text, directory text, title text, revert text);
    create table session_message(id text primary key, session_id text, type text, seq integer, time_created integer, time_updated integer, data text);
    insert into session_v2 values ('ses_a', null, '/work/shop', 'Gift cards', null);
    """;
    private static final String OLDER_TABLES = """
    create table session(id text primary key, directory text, title text, revert text, time_created integer);
    create table message(id text primary key, session_id text, time_created integer, time_updated integer, data text);
    create table part(id text primary key, message_id text, session_id text, time_updated integer, data text);
    insert into session values ('ses_a', '/work/shop', 'Gift cards', null, 1);
    insert into message values ('msg_1', 'ses_a', 1, 1, '{"role":"user"}');
    insert into part values ('prt_1', 'msg_1', 'ses_a', 1, '{"type":"text","text":"Sell gift cards."}');
    """;

    @AutoClose
    private final TestHome fixture = new TestHome();

    @AutoClose
    private Connection database;

    private int sequence;

    private void open(Path file, String statements) throws IOException, SQLException {
        Files.createDirectories(file.getParent());
        database = DriverManager.getConnection("jdbc:sqlite:" + file + "?journal_mode=WAL&synchronous=OFF");
        Fixtures.execute(database, statements);
    }

    private void add(String type, String data) throws SQLException {
        sequence++;
        Fixtures.execute(
                database,
                "insert into session_message values ('msg_%1$d', 'ses_a', '%2$s', %1$d, %3$d, %3$d, '%4$s')"
                        .formatted(
                                sequence,
                                type,
                                1_772_000_000_000L + sequence,
                                line(data).strip()));
    }

    private List<String> said() {
        return OneSession.of(fixture).said();
    }

    @Test
    void theSecondGenerationIsRead() throws Exception {
        open(Fixtures.database(fixture), NEWER_TABLES);
        add("user", "{'text':'Sell gift cards.'}");
        add("synthetic", "{'text':'Plan mode is off.'}");
        add(
                "assistant",
                "{'model':{'id':'m'},'tokens':{'input':70,'output':7},'content':[{'type':'reasoning','text':'They need a balance.'},{'type':'tool','name':'shell','state':{'status':'completed','input':{'command':'make cards'},'content':[{'type':'text','text':'no such table'}],'metadata':{'exit':2}}},{'type':'text','text':'A table is missing.'}]}");
        add("shell", "{'command':'make migrate','exit':0,'output':{'output':'1 applied'}}");
        add("compaction", "{'summary':'Cards have a balance.'}");
        add("idle", "{}");

        OneSession session = OneSession.of(fixture);
        assertThat(session.said())
                .containsExactly(
                        "user: Sell gift cards.",
                        "thinking: They need a balance.",
                        "tool_call: make cards",
                        "tool_result: no such table",
                        "assistant: A table is missing.",
                        "tool_call: make migrate",
                        "tool_result: 1 applied",
                        "summary: Cards have a balance.");
        assertThat(session.title()).isEqualTo("Gift cards");
        assertThat(session.usage().tokens().total()).isEqualTo(77);
        assertThat(fixture.only("\"make cards\"").status()).isEqualTo(Outcome.ERROR);
        assertThat(fixture.precedent().sync(List.of(), true).value().entriesAdded())
                .isZero();
    }

    @Test
    void aMigratedSessionIsReadOnceAndGoesOn() throws Exception {
        open(Fixtures.database(fixture), OLDER_TABLES);
        Ref before = fixture.only("sell").ref();
        Fixtures.execute(database, NEWER_TABLES);
        add("user", "{'text':'Sell gift cards.'}");
        add("user", "{'text':'And vouchers.'}");
        assertThat(said()).containsExactly("user: Sell gift cards.", "user: And vouchers.");
        assertThat(fixture.only("sell").ref()).isEqualTo(before);
    }

    @Test
    void aRevertIsMarkedUntilItIsTakenBack() throws Exception {
        open(Fixtures.database(fixture), NEWER_TABLES);
        add("user", "{'text':'Sell gift cards.'}");
        add("user", "{'text':'In gold.'}");
        Fixtures.execute(database, "update session_v2 set revert = '{\"messageID\":\"msg_2\"}'");
        assertThat(said()).containsExactly("user: Sell gift cards.", "user undone: In gold.");
        Fixtures.execute(database, "update session_v2 set revert = null");
        assertThat(said()).containsExactly("user: Sell gift cards.", "user: In gold.");
        Fixtures.execute(database, "delete from session_message where id = 'msg_2'");
        assertThat(said()).containsExactly("user: Sell gift cards.", "user undone: In gold.");
        Contents before = fixture.contents();
        fixture.precedent().rebuild();
        fixture.contents().assertSameAs(before);
    }

    @Test
    void aRowThatChangesBackIsAsItWas() throws Exception {
        open(Fixtures.database(fixture), OLDER_TABLES);
        for (String word : List.of("red", "blue", "red")) {
            Fixtures.execute(
                    database,
                    "update part set data = json_set(data, '$.text', '%1$s'); update session set title = 'All %1$s'"
                            .formatted(word));
            assertThat(OneSession.of(fixture))
                    .returns(List.of("user: " + word), OneSession::said)
                    .returns("All " + word, OneSession::title);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChannelsDatabaseAndItsLogAreFollowed(boolean linked) throws Exception {
        Path channel = Fixtures.database(fixture).resolveSibling("opencode-beta.db");
        open(linked ? fixture.root.resolve("elsewhere/history.sqlite") : channel, NEWER_TABLES);
        if (linked) {
            Files.createDirectories(channel.getParent());
            Files.createSymbolicLink(channel, fixture.root.resolve("elsewhere/history.sqlite"));
        }
        add("user", "{'text':'One.'}");
        fixture.sync();
        add("user", "{'text':'Two.'}");
        assertThat(said()).containsExactly("user: One.", "user: Two.");
    }

    @Test
    void aTableThatNothingReadsIsAGapOrAFinding() throws Exception {
        open(Fixtures.database(fixture), "create table chat_v3(text); insert into chat_v3 values ('hello');");
        assertThat(fixture.search("hello").coverage().complete()).isFalse();

        Fixtures.execute(database, OLDER_TABLES);
        fixture.sync();
        assertThat(fixture.precedent().doctor().findings())
                .singleElement()
                .returns("unread_table", Diagnosis.Finding::kind)
                .extracting(Diagnosis.Finding::message)
                .asString()
                .contains("chat_v3");
    }

    @Test
    void theFilesOfEarlyVersionsAreRead() {
        Path storage = Fixtures.database(fixture).resolveSibling("storage");
        fixture.write(
                storage.resolve("session/p/ses_a.json"),
                line("{'id':'ses_a','directory':'/work/shop','title':'Gift cards'}"));
        fixture.write(storage.resolve("message/ses_a/msg_1.json"), line("{'role':'user'}"));
        fixture.write(storage.resolve("part/msg_1/prt_1.json"), line("{'type':'text','text':'Sell gift cards.'}"));
        assertThat(said()).containsExactly("user: Sell gift cards.");
    }

    @Test
    void aRefusalsReasonIsThePersonsAndARulesDenialIsNot() throws Exception {
        open(Fixtures.database(fixture), NEWER_TABLES);
        String part =
                "{'type':'tool','name':'shell','state':{'status':'error','input':{'command':'%s'},'error':{'type':'permission.rejected','message':'%s'}}}";
        add(
                "assistant",
                "{'content':[%s,%s,%s]}"
                        .formatted(
                                part.formatted("a", "Not today."),
                                part.formatted("b", "Not today."),
                                part.formatted("c", "Permission denied: shell")));
        assertThat(said()).filteredOn(entry -> entry.startsWith("user")).containsExactly("user: Not today.");
    }
}
