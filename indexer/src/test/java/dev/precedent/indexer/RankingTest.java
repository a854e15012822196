package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.codexHeader;
import static dev.precedent.indexer.testing.Lines.codexSays;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static dev.precedent.indexer.testing.Lines.with;
import static dev.precedent.indexer.testing.Requests.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.feature.search.TrailResult;
import dev.precedent.core.request.Arguments;
import dev.precedent.core.text.redact.RedactionMode;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private SearchResult askedBy(int session, String words) {
        return fixture.precedent()
                .run(Requests.search(words).askedBy(Map.of("claude", id(session))))
                .value();
    }

    @Test
    void aPromptIsShownWithTheReplyThatEndedItsExchange() {
        fixture.write(
                fixture.claude(1),
                user("which queue should we use"),
                assistant("Let me look."),
                assistant("SQS, since it is managed."),
                user("thanks"),
                assistant("Welcome."));
        assertThat(fixture.search("queue")
                        .value()
                        .hits()
                        .getFirst()
                        .finalReply()
                        .text())
                .isEqualTo("SQS, since it is managed.");
    }

    @Test
    void aShortRelevantSessionBeatsAHugeOne() {
        fixture.write(
                fixture.claude(1),
                IntStream.range(0, 600)
                        .mapToObj(i ->
                                assistant("Step " + i + ": the " + (i % 2 == 0 ? "cache" : "eviction") + " tests ran"
                                        + (i % 50 == 0
                                                ? ", then lint, the build, the docs and a long list of other chores that also touched eviction and its config"
                                                : "")))
                        .toArray(String[]::new));
        fixture.write(
                fixture.claude(2),
                user("how does cache eviction work"),
                assistant("Cache eviction is least recently used."));
        for (String query : List.of("cache eviction", "what is our cache eviction policy?")) {
            assertThat(fixture.hits(query).getFirst().session().id()).isEqualTo(id(2));
        }
    }

    @Test
    void conversationRanksAboveToolOutputAndAReasonAboveAMention() {
        fixture.write(
                fixture.claude(1),
                assistant("We use sqlite here because simple"),
                assistant("We use sqlite here and there"),
                result("c", "We use sqlite here and now", false));
        assertThat(fixture.texts("sqlite"))
                .containsExactly(
                        "We use sqlite here because simple",
                        "We use sqlite here and there",
                        "We use sqlite here and now");
    }

    @Test
    void aDateInTheQuestionPrefersWhatWasSaidThen() {
        fixture.write(fixture.claude(1), with(assistant("the deploy broke"), "timestamp", "2026-01-10T10:00:00Z"));
        fixture.write(fixture.claude(2), with(assistant("the deploy broke"), "timestamp", "2026-05-20T10:00:00Z"));
        assertThat(fixture.hits("why did the deploy break in May?")
                        .getFirst()
                        .session()
                        .id())
                .isEqualTo(id(2));
        assertThat(fixture.hits("why did the deploy break in January?")
                        .getFirst()
                        .session()
                        .id())
                .isEqualTo(id(1));
    }

    @Test
    void theSignalsAddUpToTheScore() {
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        assertThat(fixture.precedent()
                        .run(Requests.search("why the retry backoff?").on("explain"))
                        .value()
                        .hits())
                .isNotEmpty()
                .allMatch(hit -> Math.abs(hit.signals().values().stream()
                                        .mapToDouble(part -> part)
                                        .sum()
                                - hit.score())
                        < 1e-9);
    }

    @ParameterizedTest
    @CsvSource({
        "Bash,command,cd shop && ~/bin/precedent --json search backoff unicorn | head",
        "mcp__precedent__search,query,backoff unicorn"
    })
    void aRecordedSearchChangesNoRanking(String tool, String argument, String value) {
        fixture.write(
                fixture.claude(1),
                user("retry backoff"),
                assistant("capped backoff with jitter"),
                result("r", "backoff test passed", false));
        SearchResult before = fixture.search("backoff unicorn").value();
        fixture.write(
                fixture.claude(2),
                call("c", tool, argument, value),
                result("c", "unicorn occurs nowhere; retry backoff; capped backoff", false));
        SearchResult after = fixture.search("backoff unicorn").value();
        assertThat(after.hits()).isEqualTo(before.hits());
        assertThat(after.missingWords()).containsOnlyKeys("unicorn");
        assertThat(after.hidden().selfCalls()).isEqualTo(2);
        assertThat(fixture.precedent().run(Requests.grep("unicorn")).value().allMatches())
                .hasSize(2);
    }

    @Test
    void aCommandThatOnlyMentionsPrecedentIsNotASelfCall() {
        fixture.write(fixture.claude(1), call("c", "Bash", "command", "git commit -m 'precedent search is faster'"));
        assertThat(fixture.hits("faster")).hasSize(1);
    }

    @Test
    void theCallerGetsBackOnlyWhatItLostToACompaction() {
        fixture.write(
                fixture.claude(1),
                user("the port is 8443"),
                claude("'type':'system','subtype':'compact_boundary'"),
                user("which port was it"));
        SearchResult result = askedBy(1, "port");
        assertThat(result.hits()).extracting(hit -> hit.excerpt().text()).containsExactly("the port is 8443");
        assertThat(result.hidden().own()).isEqualTo(1);
        assertThat(askedBy(2, "port").hits()).hasSize(2);
    }

    @Test
    void nearSpellingsAreSuggestedButNeverFromASecret() {
        fixture.write(fixture.claude(1), user("we run kubernetes with DB_PASSWORD=swordfish"));
        Engine unmasked =
                Engine.open(fixture.settings().redaction(RedactionMode.NONE).build());
        assertThat(unmasked.run(Requests.search("kuberentes swordfsh")).value().missingWords())
                .isEqualTo(Map.of("kuberentes", List.of("kubernetes"), "swordfsh", List.of()));
    }

    @Test
    void anEmptyAnswerSaysWhichFilterRemovedTheMatches() {
        fixture.write(fixture.claude(1), user("mango"), assistant("mango"));
        Arguments filters = where("agent", "claude").with("since", Instant.parse("2030-01-01T00:00:00Z"));
        assertThat(fixture.precedent()
                        .run(Requests.search("mango").with(filters))
                        .value()
                        .notes())
                .singleElement()
                .asString()
                .matches("2 hits outside --since, such as \\w{10}:[12]");
    }

    @Test
    void keywordsAreRankedAndMatchSaysWhetherEveryHitHoldsThemAll() {
        fixture.write(fixture.claude(1), user("red ripe mango"), assistant("green ripe mango"));
        Requests.Draft<SearchResult> request = Requests.search("red ripe mango");
        assertThat(fixture.texts("red ripe mango")).containsExactly("red ripe mango", "green ripe mango");
        assertThat(fixture.precedent().run(request).value().match()).isEqualTo(SearchResult.Match.PARTIAL);
        assertThat(fixture.precedent().run(request.page(1, null)).value().match())
                .isEqualTo(SearchResult.Match.ALL);
    }

    @Test
    void wordsScatteredThroughAFileDoNotBeatAReplyThatLacksOne() {
        String stopWord = "const value = compute(input);\n".repeat(330);
        fixture.write(
                fixture.claude(1),
                call("r", "Read", "file_path", "/work/shop/all.js"),
                result("r", "webhook\n" + stopWord + "retry\n" + stopWord + "limit\n" + stopWord + "stripe", false));
        fixture.write(fixture.claude(2), assistant("The webhook retry limit is five."));
        assertThat(fixture.texts("stripe webhook retry limit")).first().isEqualTo("The webhook retry limit is five.");
    }

    @Test
    void aCommandThatWasRunOutranksAFileThatWasRead() {
        fixture.write(
                fixture.claude(1),
                call("c", "Bash", "command", "pg_restore --clean staging.dump"),
                result("c", "", false));
        fixture.write(
                fixture.claude(2),
                call("r", "Bash", "command", "cat notes"),
                result("r", "Use pg_restore --clean for staging.", false));
        assertThat(fixture.texts("pg_restore staging")).first().isEqualTo("pg_restore --clean staging.dump");
    }

    @Test
    void anAnswerWhereNothingFitsSaysSo() {
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        assertThat(fixture.search("what did we decide about the backoff?").value())
                .returns(false, SearchResult::weak)
                .returns(Map.of(), SearchResult::missingWords);
        assertThat(fixture.search("what did we decide about kafka backoff?")
                        .value()
                        .weak())
                .isTrue();
        assertThat(fixture.search("retry kafka partition rebalance").value())
                .returns(true, SearchResult::weak)
                .returns(SearchResult.Match.PARTIAL, SearchResult::match);
    }

    @Test
    void aTrailShowsAChoiceMadeQuestionedAndReversedAmongPassingMentions() {
        mentions(10, 8);
        fixture.write(
                fixture.claude(1),
                user("Where do sessions live?"),
                assistant("We chose Redis for sessions, since it expires keys by itself."));
        mentions(20, 17);
        fixture.write(
                fixture.codex(2),
                codexHeader(id(2), ""),
                codexSays("user", "Is Redis still worth running just for sessions?"),
                codexSays("assistant", "Perhaps not; it failed twice."));
        mentions(40, 17);
        fixture.write(
                fixture.claude(3),
                user("Simplify the stack."),
                assistant("Dropped Redis: sessions move to Postgres instead."));
        mentions(60, 8);

        TrailResult trail =
                fixture.precedent().run(Requests.trail("redis").page(5, null)).value();
        assertThat(trail.total()).isEqualTo(53);
        assertThat(trail.steps())
                .extracting(step -> step.excerpt().session().id())
                .containsExactly(id(10), id(1), id(2), id(3), id(67));
        assertThat(trail.steps().get(2).finalReply().text()).isEqualTo("Perhaps not; it failed twice.");
    }

    private void mentions(int firstSession, int count) {
        for (int i = 0; i < count; i++) {
            fixture.write(
                    fixture.claude(firstSession + i),
                    user("run the checks"),
                    assistant("Started Redis and ran the suite."));
        }
    }

    @Test
    void aCallOfTheWindowsOrNpmLauncherIsASelfCall() {
        fixture.write(
                fixture.claude(1),
                call("a", "Bash", "command", "& \"C:\\tools\\precedent.cmd\" search kiwi"),
                call("b", "Bash", "command", "npx -y precedent-history search kiwi"));
        assertThat(fixture.search("kiwi").value().hidden().selfCalls()).isEqualTo(2);
    }
}
