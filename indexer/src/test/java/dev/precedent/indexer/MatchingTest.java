package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.line;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a word of a query finds besides its own spelling. */
class MatchingTest {
    private static final String HASH = "4f9c2ab17e03d58866aa10bb42cc9d7e51f0a3c8";

    @AutoClose
    private final TestHome fixture = new TestHome();

    @ParameterizedTest
    @ValueSource(ints = {7, 9, 12, 40})
    void aCommitHashIsFoundAtAnyLengthWithTheCommitFirst(int length) {
        fixture.write(
                fixture.claude(1),
                call("c", "Bash", "command", "git commit -am 'Cap retries'"),
                result("c", "[main " + HASH.substring(0, 8) + "] Cap retries\n 1 file changed", false),
                assistant("Pushed " + HASH + " to the remote."),
                assistant("Another commit is 4f9c2a0ffff."));
        assertThat(fixture.hits(HASH.substring(0, length)))
                .extracting(hit -> hit.ref().line())
                .containsExactly(2L, 3L);
    }

    @Test
    void aTypoIsCorrectedAndTheAnswerSaysSo() {
        fixture.write(fixture.claude(1), assistant("We run kubernetes."));
        SearchResult result = fixture.search("kuberentes").value();
        assertThat(result.corrections()).isEqualTo(Map.of("kuberentes", "kubernetes"));
        assertThat(result.hits()).hasSize(1);
        assertThat(result.match()).isEqualTo(SearchResult.Match.PARTIAL);
    }

    @Test
    void nothingIsCorrectedInAnExactSearchOrWhenTwoSpellingsAreAsNear() {
        fixture.write(
                fixture.claude(1),
                assistant("We run kubernetes."),
                assistant("batch"),
                assistant("botch"),
                assistant("warm"));
        for (Requests.Draft<SearchResult> request : List.of(
                Requests.search("kuberentes").on("all_words"),
                Requests.search("\"kuberentes\""),
                Requests.search("betch"),
                Requests.search("warum"))) {
            SearchResult result = fixture.precedent().run(request).value();
            assertThat(result.corrections()).isEmpty();
            assertThat(result.hits()).isEmpty();
        }
    }

    @Test
    void aSessionIsFoundByItsTitle() {
        fixture.write(
                fixture.claude(1),
                user("make it faster"),
                assistant("Done."),
                line("{'type':'custom-title','customTitle':'Quarterly ledger rewrite','sessionId':?}", id(1)));
        fixture.write(fixture.claude(2), assistant("The ledger is fine."));
        SearchResult result = fixture.search("quarterly ledger rewrite").value();
        assertThat(result.hits().getFirst().excerpt().text()).isEqualTo("make it faster");
        assertThat(result.missingWords()).isEmpty();
        assertThat(result.match()).isEqualTo(SearchResult.Match.PARTIAL);
        assertThat(fixture.texts("quarterly upgrade")).containsExactly("make it faster");
    }

    @ParameterizedTest
    @CsvSource({
        "ﾃﾞｰﾀﾍﾞｰｽ,データベース",
        "ＡＰＩ,api",
        "資料庫,资料库",
        "ﬁle,file",
        "Straße,strasse",
        "v0.16.2,0.16.2",
        "ёлка,елка",
        "καφές,ΚΑΦΕΣ",
        "كَتَبَ,كتب",
        "שָׁלוֹם,שלום",
        "cafe\u0301,café"
    })
    void variantsOfOneSpellingFindEachOther(String one, String other) {
        fixture.write(fixture.claude(1), assistant("first " + one), assistant("second " + other));
        assertThat(fixture.hits(one)).hasSize(2);
        assertThat(fixture.hits(other)).hasSize(2);
    }

    @Test
    void aChineseQuestionIsNotAWordThatOccursNowhere() {
        fixture.write(fixture.claude(1), assistant("缓存改用本地内存，因为网络延迟太高。"));
        SearchResult result = fixture.search("我们为什么把缓存改成本地内存？").value();
        assertThat(result.hits()).hasSize(1);
        assertThat(result.missingWords()).isEmpty();
        for (String question : List.of("今天的天气怎么样？", "为什么呢", "怎么办？")) {
            assertThat(fixture.search(question).value().missingWords())
                    .as(question)
                    .isEmpty();
        }
    }
}
