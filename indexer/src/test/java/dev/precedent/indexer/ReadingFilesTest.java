package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.agent.adapter.AdapterState;
import dev.precedent.core.agent.claude.ClaudeAdapter;
import dev.precedent.core.decode.Decoder;
import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.index.Catalog;
import dev.precedent.core.index.EntryReader;
import dev.precedent.core.index.schema.SliceResolver;
import dev.precedent.core.model.Checkpoint;
import dev.precedent.core.model.Coverage;
import dev.precedent.core.model.Extent;
import dev.precedent.core.model.Gap;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.ReadPosition;
import dev.precedent.core.model.Ref;
import dev.precedent.core.model.Role;
import dev.precedent.core.model.Source;
import dev.precedent.core.model.SourceFacts;
import dev.precedent.core.model.SourceName;
import dev.precedent.core.text.json.Json;
import dev.precedent.core.text.json.JsonReader;
import dev.precedent.indexer.admin.Diagnosis;
import dev.precedent.indexer.store.index.MemoryIndex;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.lucene.index.MultiReader;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingFilesTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private final Path file = fixture.claude(1);

    @Test
    void garbageBetweenGoodLinesIsSearchedAsPlainText() {
        fixture.write(file, user("first walnut"), "%% torn hazel line\n", user("second walnut"));
        assertThat(fixture.hits("walnut")).hasSize(2);
        Excerpt garbage = fixture.only("hazel");
        assertThat(garbage.role()).isEqualTo(Role.UNPARSED);
        assertThat(garbage.file()).isEqualTo(file.toString());
        assertThat(garbage.ref().line()).isEqualTo(2);
        assertThat(garbage.time()).isNull();
        assertThat(fixture.search("hazel").coverage())
                .returns(true, Coverage::complete)
                .returns(1L, Coverage::unparsed);
    }

    @Test
    void aRecordOfAnUnknownTypeIsFoundAndNamedByDoctor() {
        fixture.write(file, user("hello"), line("{'type':'hologram','toolUseResult':{'note':'quince jelly'}}"));
        Ref ref = fixture.only("quince").ref();
        assertThat(fixture.precedent().doctor().findings()).singleElement().satisfies(finding -> {
            assertThat(finding.message()).contains("'hologram'");
            assertThat(finding).returns("claude", Diagnosis.Finding::agent).returns(ref, Diagnosis.Finding::example);
        });
    }

    @Test
    void brokenUnicodeBecomesTheReplacementCharacter() {
        fixture.write(file, user("lone HALF pair").replace("HALF", "a\\ud83d b"));
        fixture.append(file, user("invalid ÿ bytes").getBytes(ISO_8859_1));
        assertThat(fixture.only("lone").text()).isEqualTo("lone a\uFFFD b pair");
        assertThat(fixture.only("invalid"))
                .returns("invalid \uFFFD bytes", Excerpt::text)
                .returns(Role.USER, Excerpt::role);
    }

    @Test
    void nulBytesHideNoRecordAndLeaveNoGap() {
        fixture.write(file, "\0".repeat(300), user("after the hole"), "\0".repeat(300));
        assertThat(fixture.only("hole").role()).isEqualTo(Role.USER);
        assertThat(fixture.search("hole").coverage().complete()).isTrue();
    }

    static Stream<Named<UnaryOperator<String>>> waysOfSaving() {
        return Stream.of(
                Named.of("byte order mark", text -> "\uFEFF" + text),
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("blank lines", text -> text.replace("\n", "\n \n")),
                Named.of("spaces", text -> text.replace("\":", "\" : ").replace("{", " { ")),
                Named.of("escapes", text -> text.replace("é", "\\u00e9")),
                Named.of("no final newline", String::strip),
                Named.of(
                        "reordered keys",
                        text -> text.lines()
                                .map(one -> Json.object(new TreeMap<>(JsonReader.parse(one)
                                                        .orElseThrow()
                                                        .fields())
                                                .descendingMap())
                                        + "\n")
                                .collect(joining())));
    }

    @ParameterizedTest
    @MethodSource("waysOfSaving")
    void aFileSavedAnotherWayGivesTheSameEntries(UnaryOperator<String> save) {
        fixture.write(
                file,
                save.apply(user("café order")
                        + call("c", "Bash", "command", "brew café")
                        + result("c", "café ready", false)));
        fixture.write(fixture.claude(2), "");
        assertThat(fixture.precedent().sync().coverage().complete()).isTrue();
        assertThat(fixture.contents().said())
                .containsExactly("user: café order", "tool_call: brew café", "tool_result: café ready");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE"})
    void aFileSavedAsUtf16IsAGapThatNamesTheCause(String encoding) {
        fixture.write(file, user("wide").getBytes(Charset.forName(encoding)));
        assertThat(fixture.search("wide").coverage().gaps())
                .singleElement()
                .satisfies(gap -> assertThat(gap.detail()).contains("UTF-16"));
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-01T12:00:00+02:00,2026-03-01T10:00:00Z",
        "2026-03-01T04:30:00.5-0530,2026-03-01T10:00:00.500Z",
        "2026-03-01T10:00:00.123456789Z,2026-03-01T10:00:00.123456789Z",
        "last Tuesday,"
    })
    void timesAreTheRightInstantOrNone(String written, Instant expected) {
        fixture.write(file, with(user("when"), "timestamp", written));
        assertThat(fixture.only("when").time()).isEqualTo(expected);
    }

    @Test
    void aLineOfTwentyMegabytesIsOneEntry() {
        fixture.write(
                file, result("c", "alpha " + "filler text ".repeat(1_750_000) + "omega", false), user("afterwards"));
        fixture.sync();
        assertThat(fixture.only("alpha omega").text())
                .contains("alpha", "omega")
                .hasSizeLessThan(400);
        assertThat(fixture.only("afterwards").ref().line()).isEqualTo(2);
    }

    @Test
    void aLineOverTheLimitIsAGapAndTheRestIsRead() {
        String first = user("before");
        fixture.write(file, first, "x".repeat(Limits.LINE_BYTES + 1) + "\n", user("afterwards"));
        assertThat(fixture.precedent().sync().coverage().gaps())
                .singleElement()
                .returns(Gap.Reason.OVERSIZED, Gap::reason)
                .returns((long) first.length(), Gap::offset)
                .returns(2L, Gap::line);
        assertThat(fixture.only("afterwards").ref().line()).isEqualTo(3);
    }

    @Test
    void offsetsPastFourGibibytesSurviveACheckpoint() throws IOException {
        long far = 5L << 30;
        byte[] bytes = user("far away").getBytes(UTF_8);
        Source source =
                new Source(SourceName.transcript("claude", "big", "big", SourceName.Format.LINES), 0, "big", null);
        Checkpoint start = new Checkpoint(
                source,
                new Extent(far + bytes.length, 0, 0),
                new ReadPosition(far, far, 3_000_000_000L, 0, 0, 0, false),
                SourceFacts.NONE);
        try (MemoryIndex index = new MemoryIndex(new MultiReader(), Catalog.EMPTY)) {
            index.apply(new Decoder(new ClaudeAdapter(), start, new AdapterState(), null)
                    .decode(new ByteArrayInputStream(bytes), far + bytes.length));
            index.commit();
            assertThat(Catalog.of(index.reader())
                            .checkpoint(source.key())
                            .position()
                            .offset())
                    .isEqualTo(far + bytes.length);
            assertThat(new EntryReader(index.reader(), SliceResolver.NONE)
                            .rowsOf(source.key())
                            .getFirst()
                            .line())
                    .isEqualTo(3_000_000_000L);
        }
    }

    @Test
    void nestingPastTheLimitIsSearchedAsPlainText() {
        fixture.write(file, "{\"a\":" + "[".repeat(50_000) + "\"deepest\"" + "]".repeat(50_000) + "}\n");
        assertThat(fixture.only("deepest").role()).isEqualTo(Role.UNPARSED);
    }

    @Test
    void aHalfWrittenLineWaitsAndIsThenFoundOnce() {
        String first = user("whole");
        String second = user("flaky websocket");
        fixture.write(file, first, second.substring(0, second.length() - 5));
        Answer<SearchResult> early = fixture.search("websocket");
        assertThat(early.value().hits()).isEmpty();
        assertThat(early.coverage().gaps())
                .containsExactly(new Gap(file.toString(), Gap.Reason.PENDING, first.length(), 2, Gap.BEING_WRITTEN));

        fixture.append(file, second.substring(second.length() - 5));
        assertThat(fixture.only("websocket").role()).isEqualTo(Role.USER);
        assertThat(fixture.sync().bytesRead()).isZero();
    }

    @Test
    void aHalfLineThatStaysIsSearchedAndReplacedIfItGrows() {
        String line = user("flaky websocket");
        fixture.write(file, line.substring(0, line.length() - 4));
        fixture.sync();
        fixture.letPass(Duration.ofMinutes(2));
        assertThat(fixture.only("websocket").role()).isEqualTo(Role.UNPARSED);
        assertThat(fixture.search("websocket").coverage().complete()).isTrue();

        fixture.append(file, line.substring(line.length() - 4));
        assertThat(fixture.only("websocket").role()).isEqualTo(Role.USER);
        assertThat(fixture.search("websocket").coverage().unparsed()).isZero();
    }

    @Test
    void aHalfLineOutlivesItsFile() throws IOException {
        fixture.write(file, user("last words").substring(0, 140), " parting");
        fixture.sync();
        Files.delete(file);
        assertThat(fixture.only("parting").role()).isEqualTo(Role.UNPARSED);
    }

    @Test
    void oneBadFileDoesNotStopASync() {
        Path broken = fixture.write(Path.of(fixture.codex(2) + ".zst"), "not zstd at all");
        fixture.write(file, user("still here"));
        Answer<SearchResult> answer = fixture.search("still");
        assertThat(answer.value().hits()).hasSize(1);
        assertThat(answer.coverage().gaps())
                .singleElement()
                .returns(broken.toString(), Gap::file)
                .returns(Gap.Reason.UNREADABLE, Gap::reason);
        assertThat(fixture.precedent()
                        .run(Requests.search("still").with(where("agent", "claude")))
                        .coverage()
                        .complete())
                .isTrue();
    }

    @Test
    void withNoTranscriptsTheAnswerSaysWhereItLooked() {
        assertThat(fixture.search("anything").coverage().lookedIn())
                .contains(fixture.home.resolve(".claude/projects").toString());
        assertThat(fixture.store).doesNotExist();
    }

    @Test
    void aLineOverTheLimitIsSearchedIfMostOfItIsPictures() {
        String picture =
                "{'type':'image','source':{'type':'base64','data':'iVBORw0KGgo" + "Ab1/".repeat(2 << 20) + "'}},";
        String text = "{'type':'text','text':'compare the screenshots'}";
        fixture.write(
                fixture.claude(1),
                Lines.claude("'type':'user','message':{'role':'user','content':[" + picture.repeat(9) + text + "]}"),
                Lines.call("c", "Bash", "command", "ls"),
                Lines.result("c", "a long listing ".repeat(20), false));
        fixture.sync();
        assertThat(fixture.only("screenshots").ref().line()).isEqualTo(1);
        assertThat(fixture.only("listing").text()).startsWith("a long listing");
        assertThat(fixture.search("listing").coverage().complete()).isTrue();
        ByteArrayOutputStream masked = new ByteArrayOutputStream();
        fixture.precedent().records(Lines.id(1), masked::write);
        assertThat(masked.toString(UTF_8).lines())
                .hasSize(3)
                .allMatch(record -> JsonReader.parse(record).isPresent());
    }
}
