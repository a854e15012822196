package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.core.feature.excerpt.Answer;
import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.excerpt.Fragment;
import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.Limits;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.core.text.Span;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    @AutoClose
    private final TestHome fixture = new TestHome();

    private void said(String... texts) {
        fixture.append(
                fixture.claude(1), Arrays.stream(texts).map(Lines::assistant).toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            red apple                  | red apple,apple is very red,green apple,red pear
            red AND apple              | red apple,apple is very red
            "red apple"                | red apple
            "apple red"~2              | red apple,apple is very red
            apple NOT red              | green apple
            NOT apple                  | red pear
            pear OR green              | red pear,green apple
            red (pear OR very)         | red pear,apple is very red
            green apple OR red pear    | red pear,green apple
            gre*                       | green apple
            red-app*                   | red apple
            apples AND greens          | green apple
            green AND pear             |
            "red apples"               |
            (green                     | green apple
            green)                     | green apple
            OR green                   | green apple
            """)
    void theQuerySyntax(String query, String expected) {
        said("red apple", "green apple", "red pear", "apple is very red");
        assertThat(fixture.texts(query))
                .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(",", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/a.ts:12",
                "don't",
                "ask-codex",
                "--force",
                "a::b",
                "why?",
                "user@host",
                "\"unclosed",
                "run(x)",
                "HEAD~1",
                "C++"
            })
    void punctuationIsSearchedAsText(String text) {
        said("look at " + text + " now", "12 ts src codex ask host user b t don x");
        assertThat(fixture.texts(text)).containsExactly("look at " + text + " now");
    }

    @Test
    void twoWordsAtOppositeEndsOfALongResultAreFoundAndRead() {
        fixture.write(fixture.claude(1), result("c", "aardvark " + "some filler ".repeat(5830) + "zebra", false));
        Excerpt hit = fixture.only("aardvark zebra");
        assertThat(hit.fragments()).hasSize(2);
        assertThat(fixture.read(hit.fragments().get(0).start().toString())
                        .getFirst()
                        .text())
                .contains("aardvark");
        assertThat(fixture.read(hit.fragments().get(1).start().toString())
                        .getFirst()
                        .text())
                .contains("zebra");
    }

    @Test
    void aWholeIdentifierRanksAboveItsWords() {
        said(
                "restaurant signals, restaurant signals",
                "the constant RESTAURANT_SIGNALS is defined in the settings module",
                "restaurantSignals");
        assertThat(fixture.texts("RESTAURANT_SIGNALS"))
                .hasSize(3)
                .first()
                .asString()
                .contains("RESTAURANT_SIGNALS");
    }

    @Test
    void identifiersMatchByTheirPartsAndInAnyCase() {
        said("call getUserName on GitHub Actions");
        for (String query : List.of("user name", "UserName", "getusername", "get_user_name", "\"on github actions\"")) {
            assertThat(fixture.precedent()
                            .run(Requests.search(query).on("all_words"))
                            .value()
                            .total())
                    .as(query)
                    .isEqualTo(1);
        }
    }

    @Test
    void aPhraseIsFoundInAnIdentifierOfItsWords() {
        said("threw a TypeError today", "an ErrorType", "typeerror");
        assertThat(fixture.only("\"type error\"").fragments().getFirst().marks())
                .containsExactly(new Span(8, 17));
    }

    @Test
    void aQuestionIsRankedOnWhatMattersInIt() {
        said("what did we do about it, what did we say about that", "We capped the retry count at five.");
        assertThat(fixture.texts("what did we decide about retries"))
                .containsExactly("We capped the retry count at five.");
    }

    @Test
    void aWordThatOccursNowhereIsNamed() {
        said("we decided to migrate to Postgres");
        SearchResult result =
                fixture.search("decided to migrate to CockroachDB").value();
        assertThat(result.match()).isEqualTo(SearchResult.Match.PARTIAL);
        assertThat(result.missingWords()).containsOnlyKeys("CockroachDB");
        assertThat(result.hits()).hasSize(1);
    }

    @Test
    void strictSearchesAreNeverRelaxed() {
        said("we migrate soon");
        Requests.Draft<SearchResult> request = Requests.search("migrate cockroach");
        for (Requests.Draft<SearchResult> strict : List.of(
                request.on("all_words"), request.with("order", "newest"), Requests.search("migrate \"cockroach\""))) {
            assertThat(fixture.precedent().run(strict).value().match()).isEqualTo(SearchResult.Match.NONE);
        }
    }

    @Test
    void chineseIsFoundInsideALongerRun() {
        said("明天下午的项目评审会议改期", "评审项目");
        assertThat(fixture.texts("项目评审")).containsExactly("明天下午的项目评审会议改期", "评审项目");
        assertThat(fixture.texts("\"项目评审\"")).containsExactly("明天下午的项目评审会议改期");
    }

    @Test
    void accentsFoldAndTheExactSpellingComesFirst() {
        said("quyết định", "quyet dinh");
        assertThat(fixture.texts("quyết định")).containsExactly("quyết định", "quyet dinh");
        assertThat(fixture.texts("quyet dinh")).containsExactly("quyet dinh", "quyết định");
        assertThat(fixture.texts("\"quyet dinh\"")).hasSize(2);
    }

    @Test
    void thePassageContainsAndHighlightsTheMatch() {
        String text = "😀 ".repeat(300) + "First this. We kept retrying twice. " + "end ".repeat(300);
        said(text);
        Fragment passage = fixture.only("retry").fragments().getFirst();
        assertThat(passage.text()).startsWith("We kept retrying");
        assertThat(passage.marks()).containsExactly(new Span(8, 16));
        assertThat(text.substring(text.offsetByCodePoints(0, passage.start().offset())))
                .startsWith(passage.text());
    }

    @ParameterizedTest
    @EnumSource(SearchRequest.Order.class)
    void pagesAreContiguousEvenWhileHistoryGrows(SearchRequest.Order order) {
        said(IntStream.range(0, 25).mapToObj(i -> "mango " + i).toArray(String[]::new));
        Requests.Draft<SearchResult> request = Requests.search("mango").with("order", order);
        List<String> seen = new ArrayList<>();
        String cursor = null;
        do {
            Answer<SearchResult> page = fixture.precedent().run(request.page(10, cursor));
            TestHome.excerpts(page).forEach(hit -> seen.add(hit.text()));
            cursor = page.value().next();
            said("mango late");
        } while (cursor != null);
        List<String> expected =
                IntStream.range(0, 25).mapToObj(i -> "mango " + i).toList();
        assertThat(seen)
                .filteredOn(text -> !text.endsWith("late"))
                .containsExactlyElementsOf(order == SearchRequest.Order.OLDEST ? expected : expected.reversed());
    }

    @Test
    void aCursorFromAnotherSearchIsRefused() {
        said("mango one", "mango two");
        String cursor = fixture.precedent()
                .run(Requests.search("mango").page(1, null))
                .value()
                .next();
        assertThatThrownBy(() -> fixture.precedent().run(Requests.search("one").page(1, cursor)))
                .hasMessageContaining("not from this search");
    }

    @Test
    void theTotalIsExactUpToAThousand() {
        said(IntStream.range(0, 3000)
                .mapToObj(i -> (i < 1000 ? "kiwi" : "lime") + " fruit " + i)
                .toArray(String[]::new));
        assertThat(fixture.precedent().run(Requests.search("kiwi")).value())
                .returns(1000, SearchResult::total)
                .returns(true, SearchResult::totalExact);
        assertThat(fixture.precedent().run(Requests.search("fruit")).value().totalExact())
                .isFalse();
        assertThat(fixture.hits("fruit")).hasSize(3000);
    }

    @Test
    void theClassicSyntaxIsOffered() {
        said("red apple", "red pear");
        fixture.append(fixture.claude(1), user("red plum"));
        Function<String, List<Excerpt>> lucene = query ->
                TestHome.excerpts(fixture.precedent().run(Requests.search(query).on("lucene")));
        assertThat(lucene.apply("+red -apple role:assistant"))
                .extracting(Excerpt::text)
                .containsExactly("red pear");
        assertThat(lucene.apply("aple~1")).extracting(Excerpt::text).containsExactly("red apple");
        assertThatThrownBy(() -> lucene.apply("red AND (")).hasMessageContaining("Leave out --lucene");
    }

    @Test
    void theClassicSyntaxHighlightsOnlyTheWordsOfTheQuery() {
        said("talk about the assistant and an apple");
        assertThat(TestHome.excerpts(fixture.precedent()
                                .run(Requests.search("apple role:assistant").on("lucene")))
                        .getFirst()
                        .fragments()
                        .getFirst()
                        .marks())
                .containsExactly(new Span(32, 37));
    }

    @Test
    void syntaxErrorsLetTheFrontEndSpellTheParameter() {
        said("red apple");
        assertThatThrownBy(() ->
                        fixture.precedent().run(Requests.search("red AND (").on("lucene")))
                .isInstanceOfSatisfying(
                        PrecedentException.class,
                        failure -> assertThat(failure.message(name -> "<" + name + ">"))
                                .contains("Leave out <lucene> "));
        assertThatThrownBy(() -> fixture.precedent().run(Requests.grep("red(")))
                .isInstanceOfSatisfying(
                        PrecedentException.class,
                        failure -> assertThat(failure.message(name -> "<" + name + ">"))
                                .contains("<fixed_strings> searches"));
    }

    @Test
    void aHugeQueryIsRefused() {
        assertThatThrownBy(() -> fixture.search("word ".repeat(Limits.QUERY_WORDS + 1)))
                .hasMessageContaining("over the limit");
        assertThat(fixture.search("word ".repeat(Limits.QUERY_WORDS)).value().hits())
                .isEmpty();
    }

    @Test
    void aTimeoutIsReported() {
        said("mango");
        fixture.sync();
        Engine hurried =
                Engine.open(fixture.settings().timeout(Duration.ofNanos(1)).build());
        assertThat(hurried.run(Requests.search("mango")).value())
                .returns(true, SearchResult::timedOut)
                .returns(false, SearchResult::totalExact);
    }

    @Test
    void aSecretIsMaskedInTheTextAndTheTitle() {
        fixture.write(fixture.claude(1), user("deploy with DB_PASSWORD=opensesame today"));
        Excerpt hit = fixture.only("deploy");
        assertThat(List.of(hit.text(), hit.session().title()))
                .containsOnly("deploy with DB_PASSWORD=[redacted:password] today");
    }
}
