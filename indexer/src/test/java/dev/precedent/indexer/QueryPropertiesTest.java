package dev.precedent.indexer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.search.SearchRequest;
import dev.precedent.core.feature.search.SearchResult;
import dev.precedent.core.model.PrecedentException;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.io.IOException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

class QueryPropertiesTest {
    private static TestHome fixture;

    @BeforeContainer
    static void sync() {
        fixture = new TestHome();
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        fixture.sync();
    }

    @AfterContainer
    static void remove() throws IOException {
        fixture.close();
    }

    @Property(seed = "1", tries = 600)
    void noQueryThrows(@ForAll("queries") String query, @ForAll SearchRequest.Order order) {
        SearchResult result = fixture.withoutSyncing()
                .run(Requests.search(query).with("order", order))
                .value();
        assertThat(result.hits().isEmpty()).isEqualTo(result.match() == SearchResult.Match.NONE);
    }

    @Property(seed = "2", tries = 200)
    void theClassicSyntaxAnswersOrExplains(@ForAll("queries") String query) {
        try {
            fixture.withoutSyncing().run(Requests.search(query).on("lucene"));
        } catch (PrecedentException e) {
            assertThat(e.kind()).isEqualTo(PrecedentException.Kind.USAGE);
        }
    }

    @Provide
    Arbitrary<String> queries() {
        Arbitrary<String> pieces = Arbitraries.of(
                " ",
                " ",
                " ",
                "\"",
                "(",
                ")",
                "*",
                "~",
                "3",
                " OR ",
                " AND ",
                " NOT ",
                "-",
                "_",
                ":",
                "/",
                "\\n",
                "?",
                "'s",
                "release",
                "backoff",
                "cappedBackoff",
                "the",
                "what ",
                "đơn",
                "项目评审",
                "😀",
                "\ud83d",
                "\u0301",
                "İ",
                "\0");
        return Arbitraries.frequencyOf(
                        net.jqwik.api.Tuple.of(6, pieces),
                        net.jqwik.api.Tuple.of(1, Arbitraries.strings().all().ofMaxLength(4)))
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }
}
