package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.sessions.SessionDetail;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.FileStamp;
import dev.precedent.core.model.Filters;
import dev.precedent.core.model.Tokens;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.admin.Status;
import dev.precedent.indexer.ingest.discover.Discovery;
import dev.precedent.indexer.store.StoreLock;
import dev.precedent.indexer.testing.Contents;
import dev.precedent.indexer.testing.Fixtures;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoreAgentsTest {
    @AutoClose
    private final TestHome fixture = Fixtures.ofDemoAgents();

    private List<String> said(String agent) {
        Arguments filters = where("agent", agent);
        return TestHome.excerpts(fixture.precedent()
                        .run(Requests.search("")
                                .with(filters)
                                .with("order", "oldest")
                                .page(0, null)))
                .stream()
                .map(hit -> hit.role().label()
                        + (hit.status() == null ? "" : " " + hit.status().label())
                        + (hit.is(Excerpt.Caveat.ABANDONED) ? " undone" : "") + ": "
                        + hit.text().lines().findFirst().orElseThrow())
                .toList();
    }

    @Test
    void gemini() {
        assertThat(said("gemini"))
                .containsExactlyInAnyOrder(
                        "user: Thumbnails come back in the wrong size.",
                        "thinking: Sizes: The cache key may lack the width.",
                        "assistant: I will run the thumbnail check.",
                        "tool_call error: make thumbnails",
                        "tool_result error: Output: 3 stale thumbnails",
                        "user undone: Try purging the cache nightly.",
                        "assistant undone: A nightly purge hides the fault.",
                        "assistant: The width is now part of the cache key.",
                        "summary: Thumbnails are keyed by width.",
                        "user: Which image formats do we accept?",
                        "assistant: Only JPEG and WebP.");
        assertThat(fixture.only("\"will run\"").ref().line()).isEqualTo(4);
        assertThat(fixture.only("WebP").session().project()).isEqualTo("/home/dev/gallery");
    }

    @Test
    void geminisDocumentIsArchivedAsItsChangesAndReplacedByItsLog() throws IOException {
        Excerpt before = fixture.only("WebP");
        Path document = Path.of(before.file());
        fixture.write(document, Files.readString(document).replace("Only JPEG and WebP.", "JPEG, WebP and AVIF."));
        assertThat(fixture.sync().entriesAdded()).isZero();
        assertThat(fixture.only("WebP").text()).contains("AVIF");
        assertThat(fixture.read(before.ref().toString()))
                .anyMatch(entry -> entry.text().equals(before.text()) && entry.is(Excerpt.Caveat.SUPERSEDED));

        Json whole = JsonReader.parse(Files.readString(document)).orElseThrow();
        Path log = fixture.write(
                Path.of(document + "l"),
                line("{'sessionId':?}", whole.text("sessionId")),
                whole.get("messages").items().stream()
                        .map(message -> message + "\n")
                        .collect(joining()));
        assertThat(fixture.only("WebP").file()).isEqualTo(log.toString());
        assertThat(fixture.read(whole.text("sessionId"))).hasSize(2);
    }

    @Test
    void pi() {
        assertThat(said("pi"))
                .containsExactly(
                        "user: Uploads leak where a photo was taken.",
                        "thinking: The original is served untouched.",
                        "tool_call ok: src/upload.py",
                        "tool_result ok: Edited src/upload.py",
                        "assistant: Location tags are stripped on upload.",
                        "user undone: Blur faces too.",
                        "assistant undone: Blurring needs a detector.",
                        "summary: Face blurring was explored and dropped.",
                        "tool_call ok: exiftool sample.jpg",
                        "tool_result ok: no GPS tags");
    }

    @Test
    void botBandit() {
        assertThat(said("botbandit"))
                .containsExactlyInAnyOrder(
                        "user: Albums load slowly.",
                        "tool_call error: make profile",
                        "tool_result error: profiler missing",
                        "tool_call ok: Count the queries on one album page.",
                        "assistant: Forty-one queries, one for each photo.",
                        "assistant: We join the owners in one query.",
                        "summary: Album queries");
    }

    @Test
    void botBanditOverCodexIsOneConversation() {
        fixture.sync();
        int before = fixture.precedent().status(Filters.NONE).value().sessions();
        fixture.write(
                fixture.home.resolve(".botbandit/sessions/w.jsonl"),
                line("{'type':'message','event_id':'e1','message':{'role':'user','content':'where do zebras go'}}"),
                line(
                        "{'type':'message','event_id':'e2','message':{'role':'assistant','content':[{'type':'text','text':'outside','providerOptions':{'p':{'threadId':?}}}]}}",
                        id(1)));
        assertThat(fixture.only("zebras").session().agent()).isEqualTo("botbandit");
        fixture.write(fixture.codex(1), codexHeader(id(1), ""), codexSays("user", "where do zebras go"));
        assertThat(fixture.only("zebras").session().agent()).isEqualTo("codex");
        assertThat(fixture.hits("zebras", where("agent", "botbandit"))).hasSize(1);
        assertThat(fixture.precedent().status(Filters.NONE).value().sessions()).isEqualTo(before + 1);
    }

    @Test
    void copilot() {
        assertThat(said("copilot"))
                .containsExactlyInAnyOrder(
                        "user: Captions lose their emoji.",
                        "thinking: The column may be three-byte UTF-8.",
                        "tool_call error: make captions",
                        "tool_call ok: Find every caption column.",
                        "assistant: Only photos.caption.",
                        "tool_result error: emoji truncated",
                        "assistant: The column is utf8mb4 now.");
    }

    @ParameterizedTest
    @CsvSource({
        "gemini,Key thumbnails by width,1200,156",
        "pi,Strip photo locations,2100,90",
        "botbandit,Album queries,600,50",
        "copilot,Captions: keep emoji,1800,60",
        "opencode,Share links,800,40"
    })
    void titlesAndTokens(String agent, String title, long input, long output) {
        SessionDetail detail = fixture.detail(title);
        assertThat(detail.item().summary().agent()).isEqualTo(agent);
        assertThat(detail.tokens()).returns(input, Tokens::input).returns(output, Tokens::output);
    }

    @Test
    void anOpenCodePartUpdatedInPlaceIsFoundOnceWithItsNewText() throws Exception {
        assertThat(said("opencode"))
                .containsExactly(
                        "user: Share links never expire.",
                        "tool_call error: make links",
                        "tool_result error: 2 immortal links",
                        "assistant: Links now last one week.");
        try (Connection live = Fixtures.openCode(fixture)) {
            for (String span : List.of("month", "week", "year")) {
                Fixtures.execute(
                        live,
                        "update part set time_updated = time_updated + 1, data = json_set(data, '$.text', 'Links now last one "
                                + span + ".') where id = 'prt_3'");
                try (StoreLock busy = fixture.occupyStore()) {
                    assertThat(fixture.only("\"links now last\"").text()).endsWith(span + ".");
                }
                assertThat(fixture.only("\"links now last\"").text()).endsWith(span + ".");
            }
            Fixtures.execute(live, "delete from session; delete from message; delete from part");
            assertThat(fixture.only("immortal").caveats()).containsExactly(Excerpt.Caveat.GONE);
        }
        Contents before = fixture.contents();
        fixture.precedent().rebuild();
        fixture.contents().assertSameAs(before);
    }

    @Test
    void anOpenCodeForkCollapsesIntoItsOriginal() throws SQLException {
        try (Connection live = Fixtures.openCode(fixture)) {
            Fixtures.execute(live, """
                    insert into session select 'ses_0002', null, directory, title || ' (fork #1)', time_created + 99, time_updated from session;
                    insert into message select id || 'f', 'ses_0002', time_created, time_updated, data from message where id = 'msg_1';
                    insert into part select id || 'f', 'msg_1f', 'ses_0002', time_created, time_updated, data from part where id = 'prt_1'""");
        }
        assertThat(fixture.only("\"never expire\""))
                .satisfies(hit -> assertThat(hit.session().id()).isEqualTo("ses_1001"))
                .satisfies(hit -> assertThat(hit.copies()).hasSize(1));
        assertThat(fixture.precedent()
                        .sql("select ref from messages where text like '%never expire%'", Filters.NONE)
                        .value()
                        .rows())
                .hasSize(1);
    }

    @Test
    void openCodesCredentialsAndFolderAreLeftAlone() {
        List<FileStamp> before =
                TestHome.files(fixture.home).stream().map(Discovery::stamp).toList();
        assertThat(fixture.precedent()
                        .run(Requests.grep("never-to-be-read", "raw"))
                        .value()
                        .allMatches())
                .isEmpty();
        assertThat(TestHome.files(fixture.home).stream().map(Discovery::stamp)).containsExactlyElementsOf(before);
    }

    @Test
    void filesAnywhereAreRecognisedByContentAndRemembered() throws IOException {
        try (TestHome other = new TestHome()) {
            Path loose = other.root.resolve("loose");
            List<Path> files = TestHome.files(fixture.home).stream()
                    .filter(file -> file.toString().matches(".*(\\.jsonl|\\.db|a0\\.json)")
                            && !file.endsWith("session_index.jsonl"))
                    .toList();
            for (Path file : files) {
                other.write(
                        loose.resolve("file" + (char) ('a' + files.indexOf(file)) + ".jsonl"),
                        Files.readAllBytes(file));
            }
            Path stranger = other.write(loose.resolve("data.jsonl"), "{\"rows\":3}\n");
            assertThat(other.precedent().sync(List.of(loose), false).value().unrecognised())
                    .containsExactly(stranger.toString());
            assertThat(other.precedent().status(Filters.NONE).value().agents())
                    .extracting(Status.AgentCount::agent)
                    .containsExactly("botbandit", "claude", "codex", "copilot", "gemini", "opencode", "pi");
            assertThat(other.search("emoji").coverage())
                    .returns(true, Coverage::complete)
                    .returns(0L, Coverage::unparsed);

            other.write(loose.resolve("later.jsonl"), with(user("latecomer"), "sessionId", "s"));
            assertThat(other.only("latecomer").session().id()).isEqualTo("s");
            assertThatThrownBy(() -> other.precedent().sync(List.of(stranger), false))
                    .hasMessageContaining("no known format");
        }
    }
}
