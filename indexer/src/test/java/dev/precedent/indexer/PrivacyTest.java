package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.core.feature.excerpt.SessionSummary;
import dev.precedent.core.feature.read.WaitRequest;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.sessions.SessionList;
import dev.precedent.core.feature.sessions.SessionsResult;
import dev.precedent.core.model.Filters;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.admin.ForgetReport;
import dev.precedent.indexer.admin.SessionEraser;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is masked cannot be confirmed, and what is excluded or forgotten stays out. */
class PrivacyTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private SearchResult search(String words, String syntax) {
        return fixture.precedent()
                .run(
                        syntax == null
                                ? Requests.search(words)
                                : Requests.search(words).on(syntax))
                .value();
    }

    private List<String> grep(String pattern, String... flags) {
        return fixture.precedent().run(Requests.grep(pattern, flags)).value().allMatches().stream()
                .map(match -> match.excerpt().text())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                  | ?*
                  | ?er2
                  | deploy ?*
                  | deploy NOT ?*
        all_words | "PASSWORD ?er2"
        all_words | "deploy ?er2"~5
        all_words | PASSWORD=?*
        lucene    | /?.*/
        lucene    | *?*
        lucene    | [? TO ?z]
        """)
    void aRightGuessIsAnsweredAsAWrongOneIs(String syntax, String query) {
        fixture.write(fixture.claude(1), user("deploy with DB_PASSWORD=hunter2 today"));
        SearchResult right = search(query.replace("?", "hunt"), syntax);
        SearchResult wrong = search(query.replace("?", "hunx"), syntax);
        assertThat(right).returns(wrong.match(), SearchResult::match).returns(wrong.total(), SearchResult::total);
        assertThat(right.missingWords()).hasSameSizeAs(wrong.missingWords());
        assertThat(right.hits())
                .extracting(Hit::excerpt, Hit::score)
                .isEqualTo(wrong.hits().stream()
                        .map(hit -> tuple(hit.excerpt(), hit.score()))
                        .toList());
    }

    @Test
    void aWordIsStillFoundWhereItIsNoSecretOrNothingIsMasked() {
        fixture.write(fixture.claude(1), user("DB_PASSWORD=hunter2"), assistant("the hunter2 meme"));
        assertThat(fixture.texts("hunter2")).containsExactly("the hunter2 meme");
        assertThat(Engine.open(fixture.settings().redaction(RedactionMode.NONE).build())
                        .run(Requests.search("hunter2"))
                        .value()
                        .hits())
                .hasSize(2);
    }

    @Test
    void aUsersOwnPatternIsNotConfirmedEither() {
        fixture.configure("redact = ACME-[0-9]{8}\n");
        fixture.write(fixture.claude(1), user("ticket ACME-12345678"));
        assertThat(fixture.hits("1234*")).isEmpty();
        assertThat(grep("1234")).isEmpty();
    }

    @Test
    void noPatternOrConditionConfirmsASecret() {
        fixture.write(fixture.claude(1), with(user("DB_PASSWORD=hunter2"), "apiKey", "abcdef123456"));
        assertThat(grep("PASSWORD=")).containsExactly("DB_PASSWORD=[redacted:password]");
        for (String pattern : List.of("PASSWORD=hunt", "PASSWORD=.{7}", "PASSWORD=(hunt|\\[red)", "hunter")) {
            assertThat(grep(pattern)).as(pattern).isEmpty();
            assertThat(grep(pattern, "raw")).as(pattern).isEmpty();
        }
        assertThat(sessions("hunt")).isZero();
        assertThat(sessions("", "user.apiKey=abcdef123456")).isZero();
        assertThat(sessions("", "user.gitBranch=main")).isOne();
        assertThatThrownBy(() -> fixture.read("PASSWORD=hunt")).hasMessageContaining("No session is named");
    }

    @Test
    void waitingConfirmsNoSecret() {
        Instant written = Instant.now();
        fixture.write(fixture.claude(1), with(user("DB_PASSWORD=hunter2"), "timestamp", written.toString()));
        for (String pattern : List.of("PASSWORD=", "PASSWORD=hunt")) {
            // It begins to wait just before the entry's time, and looks just after.
            Iterator<Instant> times = Stream.iterate(written.minusSeconds(1), time -> written.plusSeconds(1))
                    .iterator();
            InstantSource clock = () -> {
                synchronized (times) {
                    return times.next();
                }
            };
            Engine engine = Engine.open(fixture.settings()
                    .clock(clock.withZone(ZoneOffset.UTC))
                    .timeout(Duration.ofMillis(1))
                    .build());
            fixture.sync();
            assertThat(engine.await(new WaitRequest(id(1), Filters.NONE, pattern, 1, false))
                            .value()
                            .arrived())
                    .hasSize(pattern.endsWith("=") ? 1 : 0);
        }
    }

    private int sessions(String title, String... meta) {
        Requests.Draft<SessionsResult> request =
                Requests.sessions().with("title", title).with(new Arguments(List.of(), Map.of("meta", List.of(meta))));
        return ((SessionList) fixture.precedent().run(request).value()).total();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "marker\n- name: DB_PASSWORD\n  value: swordfish",
                "marker\npassword: swordfish\nport: 1",
                "marker {\"config\": \"{\\\"password\\\": \\\"swordfish\\\"}\"}"
            })
    void originalRecordsAreMaskedAsTheirTextIs(String text) {
        fixture.write(fixture.claude(1), result("c", text, false));
        assertThat(grep("marker", "raw"))
                .singleElement()
                .asString()
                .contains("[redacted:")
                .doesNotContain("swordfish");
        assertThat(fixture.read(id(1) + ":1").getFirst().text()).doesNotContain("swordfish");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"- value: swordfish\n  name: DB_PASSWORD\n", "mysql \\\n  -u root \\\n  -pswordfish value\n"})
    void aSecretThatAnotherLineNamesIsMaskedOnItsOwnLine(String text) {
        fixture.write(fixture.claude(1), user(text));
        fixture.write(fixture.beside(1, "tool-results/a.txt"), "first\nsecond\n" + text + "last");
        assertThat(grep("value")).hasSize(2).allMatch(line -> line.contains("[redacted:password]"));
        assertThat(grep("value", "raw")).hasSize(2).allMatch(line -> line.contains("[redacted:password]"));
        assertThat(grep("swordfish")).isEmpty();
        assertThat(grep("swordfish", "raw")).isEmpty();
        assertThat(fixture.hits("swordfish")).isEmpty();
        assertThat(fixture.precedent()
                        .run(Requests.grep("first|second|last", "raw").with("context", 2))
                        .value()
                        .allMatches())
                .extracting(match -> match.excerpt().text())
                .containsExactly("first", "second", "last");
        ByteArrayOutputStream records = new ByteArrayOutputStream();
        assertThat(fixture.precedent()
                        .records(fixture.only("first").ref().source().toString(), records::write)
                        .value())
                .isEqualTo(text.lines().count() + 3);
        assertThat(records.toString(UTF_8))
                .isEqualTo("first\nsecond\n" + text.replace("swordfish", "[redacted:password]") + "last\n");
    }

    @Test
    void everyLineOfAKeyInASideFileIsMasked() {
        fixture.write(fixture.claude(1), user("show it"));
        fixture.write(
                fixture.beside(1, "tool-results/a.txt"),
                "-----BEGIN " + "PRIVATE KEY-----\n" + "aaaabbbbccccddddeeee\n".repeat(3)
                        + "zzzz\n-----END PRIVATE KEY-----\nafter\n");
        assertThat(grep("aaaa|zzzz", "raw")).isEmpty();
        assertThat(grep("aaaa|zzzz")).isEmpty();
        assertThat(fixture.precedent()
                        .run(Requests.grep("^after", "raw"))
                        .value()
                        .allMatches())
                .extracting(match -> match.excerpt().ref().line())
                .containsExactly(7L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy.jsonl", "00000009-0000-4000-8000-000000000000.jsonl"})
    void aForgottenSessionDoesNotReturnUnderAnotherName(String name) throws IOException {
        fixture.write(fixture.claude(1), with(user("private"), "sessionId", id(1)));
        fixture.precedent().forget(new SessionEraser.Request(List.of(id(1)), null), erasure -> true);
        Path copy = fixture.write(fixture.claude(1).resolveSibling(name), "{\"uu");
        fixture.sync();
        fixture.write(copy, Files.readAllBytes(fixture.claude(1)));
        try (TestHome other = new TestHome()) {
            other.copyHome(fixture.home);
            other.precedent().backup(other.root.resolve("b.zip"));
            assertThat(fixture.precedent().restore(other.root.resolve("b.zip")).added())
                    .isZero();
        }
        fixture.write(fixture.claude(2), with(user("public"), "sessionId", id(2)));
        assertThat(fixture.texts("")).containsExactly("public");
    }

    @Test
    void forgetErasesACopyThatWasSyncedBeforeButNotAFork() {
        String prompt = with(user("private"), "sessionId", id(1));
        fixture.write(fixture.claude(1), prompt);
        fixture.write(fixture.claude(2), prompt);
        fixture.write(fixture.claude(3), prompt, with(user("forked"), "sessionId", id(3)));

        ForgetReport erasure =
                fixture.precedent().forget(new SessionEraser.Request(List.of(id(1)), null), shown -> true);

        assertThat(erasure.sessions()).extracting(SessionSummary::id).containsExactlyInAnyOrder(id(1), id(2));
        assertThat(erasure.copiesIn()).extracting(SessionSummary::id).containsExactly(id(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {".jsonl.superseded-1", " copy.jsonl"})
    void aForkUnderAnOddNameOutlivesItsParent(String ending) {
        String prompt = with(user("shared"), "sessionId", id(1));
        fixture.write(fixture.claude(1), prompt);
        fixture.write(
                fixture.claude(3).resolveSibling(id(3) + ending), prompt, with(user("forked"), "sessionId", id(3)));

        fixture.precedent().forget(new SessionEraser.Request(List.of(id(1)), null), shown -> true);

        assertThat(fixture.texts("forked")).containsExactly("forked");
    }

    @Test
    void aForgottenForkDoesNotReturnFromACopy() {
        String prompt = with(user("shared"), "sessionId", id(1));
        String own = with(user("private"), "sessionId", id(3));
        fixture.write(fixture.claude(1), prompt);
        fixture.write(fixture.claude(3), prompt, own);
        fixture.precedent().forget(new SessionEraser.Request(List.of(id(3)), null), shown -> true);

        fixture.write(fixture.claude(4), prompt, own);

        assertThat(fixture.texts("")).containsExactly("shared");
    }

    @Test
    void aSessionThatIsExcludedLaterGrowsNoMore() {
        fixture.write(fixture.claude(1), user("before"));
        fixture.sync();
        fixture.configure("exclude = /work/shop\n");
        fixture.append(fixture.claude(1), user("after"));
        assertThat(fixture.texts("")).containsExactly("before");
        fixture.configure("");
        assertThat(fixture.texts("")).containsExactly("after", "before");
    }

    @Test
    void aWordIsFoundOnlyInTheEntriesThatShowIt() {
        fixture.write(
                fixture.claude(1),
                Lines.user("DB_PASSWORD=marmalade and we like marmalade"),
                Lines.user("DB_PASSWORD=marmalade"),
                Lines.user("filler ".repeat(37_447) + "\nDB_PASSWORD=marmalade"));
        assertThat(fixture.hits("marmalade"))
                .singleElement()
                .satisfies(hit -> assertThat(hit.ref().line()).isEqualTo(1));
        assertThat(fixture.hits("\"marmalade and\"")).isEmpty();
    }
}
