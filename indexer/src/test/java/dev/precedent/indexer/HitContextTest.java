package dev.precedent.indexer;

import static dev.precedent.indexer.testing.Lines.assistant;
import static dev.precedent.indexer.testing.Lines.call;
import static dev.precedent.indexer.testing.Lines.claude;
import static dev.precedent.indexer.testing.Lines.id;
import static dev.precedent.indexer.testing.Lines.result;
import static dev.precedent.indexer.testing.Lines.user;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.feature.excerpt.Excerpt;
import dev.precedent.core.feature.read.Window;
import dev.precedent.core.feature.search.Hit;
import dev.precedent.indexer.testing.Lines;
import dev.precedent.indexer.testing.Requests;
import dev.precedent.indexer.testing.TestHome;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reply shows of the best hit. */
class HitContextTest {
    private static final String LONG_FAILURE = "Compiling parser\n" + "checking module ok\n".repeat(400)
            + "TypeError: price is undefined\n" + "Process exited with code 1\n";

    @AutoClose
    private final TestHome fixture = new TestHome();

    private Map<Hit.Relation, String> context(String words) {
        return fixture.search(words).value().hits().getFirst().context().stream()
                .collect(toMap(Hit.Part::relation, part -> part.excerpt().text()));
    }

    @Test
    void itHoldsTheQuestionAndTheParagraphWithTheReason() {
        String other = "The build was tidied and the changelog updated, as usual for a release.\n\n".repeat(40);
        fixture.write(
                fixture.claude(1),
                user("Which store should we take?"),
                assistant(other + "Carts go in Postgres. That is because they must survive a restart.\n\n" + other));
        Map<Hit.Relation, String> context = context("carts postgres");
        assertThat(context.get(Hit.Relation.PROMPT)).isEqualTo("Which store should we take?");
        assertThat(context.get(Hit.Relation.HIT))
                .contains("they must survive a restart")
                .hasSizeLessThan(1600);
    }

    @Test
    void itHoldsALaterReversal() {
        fixture.write(
                fixture.claude(1),
                user("Where does the cart cache live?"),
                assistant("We chose Redis for the cart cache, because it expires keys."));
        fixture.write(fixture.claude(2), user("Simplify."), assistant("We no longer use Redis for the cache."));
        assertThat(context("cart cache redis expires"))
                .containsEntry(Hit.Relation.LATER, "We no longer use Redis for the cache.");
    }

    @Test
    void theDemosBackoffIsSeenToBeRemoved() {
        fixture.copyHome(TestHome.FIXTURES.resolve("demo"));
        assertThat(context("why did we choose exponential backoff?").get(Hit.Relation.LATER))
                .startsWith("Removed the backoff");
    }

    @Test
    void aLaterMentionIsNotAReversal() {
        fixture.write(fixture.claude(1), assistant("We chose Redis for the cart cache, because it expires keys."));
        fixture.write(fixture.claude(2), assistant("Restarted the Redis cache."));
        assertThat(context("cart cache redis expires")).containsOnlyKeys(Hit.Relation.HIT);
    }

    @Test
    void aLongFailureShowsItsErrorInSearchAndRead() {
        fixture.write(fixture.claude(1), call("c", "Bash", "command", "npm test"), result("c", LONG_FAILURE, true));
        assertThat(fixture.only("compiling parser").text()).contains("TypeError: price is undefined");
        assertThat(context("compiling parser"))
                .containsEntry(Hit.Relation.CALL, "npm test")
                .hasEntrySatisfying(
                        Hit.Relation.HIT, text -> assertThat(text).contains("TypeError: price is undefined"));
        Window window = fixture.precedent()
                .run(Requests.read(id(1) + ":2"))
                .value()
                .windows()
                .getFirst();
        Excerpt output = window.entries().getLast();
        assertThat(LONG_FAILURE).startsWith(output.text());
        assertThat(window.errorOf(output).orElseThrow().text()).contains("TypeError: price is undefined");
    }

    @Test
    void aCallShowsItsCommandAlone() {
        fixture.write(
                fixture.claude(1),
                claude("'type':'assistant','message':{'content':[{'type':'tool_use','id':'c','name':'Bash',"
                        + "'input':{'command':'make smoke','description':'Run the quick checks','timeout':9000}}]}"));
        assertThat(fixture.texts("smoke")).containsExactly("make smoke");
        assertThat(fixture.texts("quick checks")).containsExactly("make smoke … Run the quick checks");
        assertThat(fixture.read(id(1))).extracting(Excerpt::text).containsExactly("make smoke");
    }

    @Test
    void readSkipsToolCallsToReachTheMessages() {
        fixture.write(fixture.claude(1), user("Tidy up."));
        fixture.append(
                fixture.claude(1),
                IntStream.range(0, 200)
                        .mapToObj(i -> call("c" + i, "Bash", "command", "rm build/old-" + i))
                        .toArray(String[]::new));
        fixture.append(fixture.claude(1), assistant("All is tidy."));
        Function<String, List<Excerpt>> read = lines -> fixture.precedent()
                .run(Requests.read(id(1) + lines).asText())
                .value()
                .windows()
                .getFirst()
                .entries();
        assertThat(read.apply(":1-202")).extracting(Excerpt::text).containsExactly("Tidy up.", "All is tidy.");
        assertThat(read.apply(":200-202")).hasSize(3);
        assertThat(read.apply(":1"))
                .extracting(Excerpt::text)
                .startsWith("Tidy up.")
                .endsWith("All is tidy.");
    }

    @Test
    void anEarlyWarningIsNotTakenForTheError() {
        fixture.write(
                fixture.claude(1),
                result(
                        "c",
                        "jest starts\nwarn: config not found, using defaults\n" + "PASS one\n".repeat(400)
                                + "expected 200 to equal 500\n",
                        true));
        assertThat(fixture.only("jest").text()).contains("expected 200 to equal 500");
    }

    @Test
    void anErrorThatRecursShowsHowItEndedTheLastTime() {
        fixture.write(fixture.claude(1), user("go"), result("a", "TypeError: boom", true), assistant("I gave up."));
        fixture.write(
                fixture.claude(2),
                user("go"),
                result("b", "TypeError: boom", true),
                assistant("Pinning node 20 solved it."));
        assertThat(context("TypeError boom"))
                .containsEntry(Hit.Relation.REPLY, "I gave up.")
                .containsEntry(Hit.Relation.LATER, "Pinning node 20 solved it.");
    }

    @Test
    void aStatementRepeatedAfterItsReversalIsNotReversed() {
        fixture.write(fixture.claude(1), user("Indent with tabs."));
        fixture.write(fixture.claude(2), user("We no longer indent with tabs, since the linter objects to them."));
        fixture.write(fixture.claude(3), user("Indent with tabs."));
        assertThat(context("indent tabs")).containsOnlyKeys(Hit.Relation.HIT);
    }

    @ParameterizedTest
    @CsvSource({"'No, use the other one.',true", "No tests yet please.,false"})
    void theNextPromptIsALaterChangeOnlyIfItObjects(String prompt, boolean objects) {
        fixture.write(fixture.claude(1), user("Pick a logger."), assistant("I chose zap."), user(prompt));
        assertThat(context("zap"))
                .containsEntry(objects ? Hit.Relation.LATER : Hit.Relation.RESPONSE, prompt)
                .hasSize(3);
    }

    @Test
    void secretsAreMaskedInEveryPart() {
        fixture.write(
                fixture.claude(1),
                user("Deploy with DB_PASSWORD=opensesame please"),
                assistant("The gateway is deployed."),
                assistant("I used DB_PASSWORD=opensesame for it."));
        assertThat(context("gateway").values()).hasSize(3).noneMatch(text -> text.contains("opensesame"));
    }

    @Test
    void aPromptIsShownWithItsFinalReplyHoweverManyStepsLieBetween() {
        StringBuilder steps = new StringBuilder();
        for (int step = 0; step < 150; step++) {
            steps.append(Lines.call("c" + step, "Bash", "command", "make step" + step));
        }
        fixture.write(fixture.claude(1), Lines.user("prune the hedgerow"), steps.toString());
        fixture.sync();
        // The result replaces its call's document, which then lies after later ones in the index.
        fixture.append(
                fixture.claude(1),
                Lines.assistant("It is trimmed."),
                Lines.result("c3", "built", false),
                Lines.user("next"),
                Lines.assistant("Other."));
        assertThat(fixture.search("hedgerow")
                        .value()
                        .hits()
                        .getFirst()
                        .finalReply()
                        .text())
                .isEqualTo("It is trimmed.");
        assertThat(fixture.search("trimmed")
                        .value()
                        .hits()
                        .getFirst()
                        .context()
                        .getFirst()
                        .excerpt()
                        .text())
                .isEqualTo("prune the hedgerow");
    }
}
