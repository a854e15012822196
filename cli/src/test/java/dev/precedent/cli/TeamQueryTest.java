package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.precedent.cli.operation.Invocation;
import dev.precedent.core.text.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TeamQueryTest extends TeamOfTwo {
    @Test
    void aColleaguesHitComesWithItsOwnerItsExchangeAndARefToRead() throws IOException {
        alice.claude(
                SHOP,
                user("How should we retry?"),
                alice.shell("make check", "ok"),
                reply("Exponential backoff with jitter."),
                user("Good, do that."));
        alice.publish();

        Json answer = bob.ask("search", "--team", "backoff");
        Json hit = answer.get("hits").items().getFirst();
        assertThat(hit.text("owner")).isEqualTo("alice");
        assertThat(hit.get("context").items())
                .extracting(part -> part.text("text"))
                .containsExactly("How should we retry?", "Exponential backoff with jitter.", "Good, do that.");
        assertThat(answer.get("coverage", "complete").isTrue()).isTrue();
        assertThat(answer.get("coverage", "team", "publishers").items())
                .extracting(one -> one.text("owner"), one -> one.get("until").isString())
                .containsExactly(tuple("alice", true));
        assertThat(bob.run("search", "--team", "backoff").out())
                .contains(
                        "alice  claude  shop",
                        "; team: alice up to ",
                        "next: precedent read " + hit.text("ref") + " --team");
        for (Teammate reader : List.of(alice, bob)) {
            for (String ref :
                    List.of(hit.text("ref"), alice.hits("backoff").getFirst().text("ref"))) {
                assertThat(reader.run("read", "--team", ref).out())
                        .contains("> " + ref, "Exponential backoff", "make check");
            }
        }
        assertThat(bob.run("read", hit.text("ref")).err()).contains("needs --team");
    }

    @Test
    void ownAndPublishedEntriesAreRankedTogetherWithoutDoubles() throws IOException {
        alice.claude(SHOP, user("the ledger export is slow"));
        bob.claude(SHOP, user("ledger export rounding in cents"), reply("The ledger stays."));
        bob.configure(proxy.address(), "team.share = shop");
        alice.publish();
        bob.publish();
        assertThat(bob.found("ledger", "export", "slow"))
                .containsExactly(
                        "alice: the ledger export is slow",
                        "bob: ledger export rounding in cents",
                        "bob: The ledger stays.");
        assertThat(bob.hits("ledger")).allMatch(hit -> hit.number("copy_count") == 0);
        assertThat(bob.ask("sessions", "--team").get("sessions").items())
                .extracting(one -> one.text("owner"))
                .containsExactly("bob", "alice");
    }

    @Test
    void theGrammarAndTheFiltersSelectWhatTheyDoInTheOwnersStore() throws IOException {
        alice.claude(
                SHOP,
                user("Retrying payments needs getUserName and MAX_SIZE in src/payments/retry.ts"),
                alice.edit(SHOP + "/src/payments/retry.ts"),
                reply("The café's 重试策略 uses --dry-run since v1.2, at 3f2a9c1d77e."));
        alice.claude(
                SHOP,
                user("get the user a connection that was refused"),
                alice.shell("curl payments", "ok"),
                reply("connection refused, so no retry"));
        alice.codex(SHOP, "git@host.example:acme/shop.git");
        alice.publish();
        String key = alice.keyOf("curl");
        for (String query : List.of(
                "retry",
                "user",
                "getUser",
                "get_user_name",
                "max_size",
                "cafe",
                "重试",
                "--|--dry-run",
                "1.2",
                "3f2a9c1",
                "pay*",
                "src/pay*",
                "paymentz",
                "\"connection refused\"",
                "\"connection refused\"~3",
                "retry NOT refused",
                "user NOT getUser",
                "(curl OR cafe) AND payments",
                "NOT payments",
                "--all-words|retry payments",
                "--order|oldest|payments",
                "--order|newest",
                "--lucene|pay?ents AND role:user",
                "--lucene|/ref.*/",
                "--lucene|refusd~1",
                "--lucene|[curl TO curm]",
                "--role|assistant|retry",
                "--tool|shell",
                "--ok",
                "--edited|retry.ts",
                "--edited|src/payments",
                "--edited|*.ts",
                "--edited|/work/shop/src",
                "--agent|codex",
                "--branch|main|user",
                "--project|acme/shop|task",
                "--project|shop|task",
                "--session|" + key,
                "--lineage|" + key,
                "--kind|interactive|retry",
                "--since|2026-03-01|retry",
                "--until|2026-04-01|retry")) {
            String[] arguments = query.split("\\|", -1);
            List<String> own = alice
                    .ask(Stream.concat(
                                    Stream.of(
                                            "search",
                                            "--role",
                                            arguments[0].equals("--role") ? "assistant" : "user,assistant,tool_call"),
                                    Stream.of(arguments))
                            .toArray(String[]::new))
                    .get("hits")
                    .items()
                    .stream()
                    .map(hit -> "alice: " + hit.text("text"))
                    .toList();
            assertThat(bob.found(arguments)).as(query).isNotEmpty().containsExactlyInAnyOrderElementsOf(own);
        }
    }

    @Test
    void aWordOrAValueIsCalledUnknownOnlyIfTheTeamLacksItToo() throws IOException {
        alice.claude(SHOP, user("ledger"), reply("invoice"));
        alice.publish();
        Json answer = bob.ask(
                "search", "--team", "--role", "user", "--project", "shop", "--agent", "claude", "invoice", "zeppelin");
        assertThat(answer.get("missing_words").items()).extracting(Json::text).containsExactly("zeppelin");
        assertThat(bob.run("search", "--team", "--project", "shop", "--branch", "main", "zeppelin")
                        .status())
                .isEqualTo(1);
        assertThat(bob.run("search", "--team", "--project", "garden", "ledger").err())
                .contains("No project in the store matches 'garden'");
    }

    @Test
    void repositoriesMatchByRemoteAndNotByPath() throws IOException {
        Path checkout = bob.repository("checkout", "https://host.example/acme/shop");
        alice.codex("/home/alice/src/store", "git@host.example:acme/shop.git");
        alice.codex(checkout.toString(), "git@host.example:acme/other.git");
        alice.configure(proxy.address(), "team.share = acme/shop", "team.share = https://host.example/acme/other.git");
        alice.publish();
        assertThat(published()).hasSize(2);
        for (String project : List.of(".", checkout.toString())) {
            assertThat(bob.runIn(checkout, "search", "--team", "--json", "--project", project, "task")
                            .get("hits")
                            .items())
                    .extracting(hit -> hit.text("project"))
                    .containsExactly("/home/alice/src/store");
        }
    }

    @Test
    void pagesReachEveryMatchOnce() throws IOException {
        alice.claude(
                SHOP,
                IntStream.range(0, 700)
                        .mapToObj(number -> user("needle " + number))
                        .toArray(String[]::new));
        alice.publish();
        assertThat(bob.ask("search", "--team", "needle").get("total_exact").isFalse())
                .isTrue();
        Json first = bob.ask("search", "--team", "--order", "oldest", "--limit", "400", "needle");
        assertThat(bob.found("--order", "oldest", "--limit", "400", "--cursor", first.text("next"), "needle"))
                .hasSize(300)
                .startsWith("alice: needle 400")
                .endsWith("alice: needle 699");
    }

    @Test
    void sessionsAndTrailCoverTheTeam() throws IOException {
        alice.claude(
                SHOP, user("Use Redis for the cache"), alice.edit(SHOP + "/Cache.java"), reply("Done with Redis."));
        bob.claude("/elsewhere", user("We dropped Redis"), reply("Removed."));
        alice.publish();
        assertThat(bob.ask("trail", "--team", "redis").get("steps").items())
                .extracting(step -> step.text("owner"))
                .containsExactly("alice", "bob");
        assertThat(bob.run("trail", "--team", "--edited", "Cache.java").out())
                .contains("Use Redis for the cache", "Done with Redis.");
        assertThat(bob.ask("sessions", "--team", "--title", "cache")
                        .get("sessions")
                        .items())
                .extracting(one -> one.text("owner"))
                .containsExactly("alice");
        assertThat(bob.ask("sessions", "--team", "--project", "=alice:" + SHOP).number("total"))
                .isEqualTo(1);
        assertThat(bob.ask("sessions", "--team", "--tool", "edit").number("total"))
                .isEqualTo(1);
        assertThat(bob.run("sessions", "--team", "Use Redis").out())
                .containsPattern("owner +alice")
                .contains("Edit 1")
                .doesNotContain("resume", "tokens");
    }

    @Test
    void aListOfSessionsLooksPastEditsOfOtherFilesOfTheSameName() throws IOException {
        for (int i = 0; i < 8; i++) {
            alice.claude(
                    SHOP, user("task " + i), alice.edit(SHOP + "/api/index.ts"), alice.edit(SHOP + "/web/index.ts"));
        }
        alice.publish();
        for (String path : List.of("api/index.ts", SHOP + "/api/index.ts", "**/a*/index.ts")) {
            assertThat(bob.ask("sessions", "--team", "--edited", path).number("total"))
                    .as(path)
                    .isEqualTo(8);
        }
    }

    @Test
    void aWrongAddressOrIndexIsNamed() throws IOException {
        assertThat(bob.run("search", "--team", "word").out()).contains("INCOMPLETE", "it has no index " + index);
        alice.claude(SHOP, user("word"));
        alice.publish();
        bob.configure(proxy.address() + "/" + index);
        assertThat(bob.run("search", "--team", "word").out()).contains("INCOMPLETE", "check team.url");
    }

    @Test
    void whatWasNotPublishedIsNotSaidToBeAbsent() throws IOException {
        alice.claude(SHOP, user("build"), alice.shell("make", "error"), reply("It fails."));
        alice.publish();
        assertThat(bob.run("search", "--team", "--role", "tool_result", "error").out())
                .contains("only if they chose to publish");
        assertThat(bob.run("read", "--team", alice.keyOf("build") + ":3").out())
                .contains("line 3 has no published entry");
    }

    @Test
    void aClusterThatIsAwaySlowOrPartlyLostLeavesTheOwnAnswerIncomplete() throws IOException {
        alice.claude(SHOP, user("needle of alice"));
        bob.claude(SHOP, user("needle of bob"));
        alice.publish();
        Map<String, Function<ClusterProxy.Request, ClusterProxy.Reply>> failures = Map.of(
                "no connection", request -> ClusterProxy.Reply.DROP,
                "HTTP 429", request -> new ClusterProxy.Reply(429, ""),
                "not OpenSearch's", request -> new ClusterProxy.Reply(200, "<html>"),
                "no answer in time", ClusterProxy::hang,
                "1 of 2 shards failed",
                        request -> new ClusterProxy.Reply(
                                200,
                                proxy.forward(request)
                                        .body()
                                        .replace("\"_shards\":{\"total\":1", "\"_shards\":{\"total\":2")));
        failures.forEach((cause, handler) -> {
            proxy.handler = handler;
            Terminal.Result result = bob.run(
                    "search",
                    "--team",
                    "--require-complete",
                    "--timeout",
                    cause.contains("time") ? "4" : "60",
                    "needle");
            assertThat(result.out()).contains("of bob", "coverage: INCOMPLETE", cause);
            assertThat(result.status()).isEqualTo(3);
        });
    }

    /** Also holds the format of version 1, which must stay readable. */
    @Test
    void aForgedDocumentIsMaskedEscapedOrLeftOut() throws IOException {
        alice.claude(SHOP, user("first"));
        alice.publish();
        Json real = node.documents(index, "entry").getFirst();
        String token = "ghp_" + "a1B2c3D4e5".repeat(3) + "f6G7h8";
        String forged = WrittenHistory.json(
                "{'type':'entry','owner':'alice','machine':%s,'session':%s,'terms':{'talk':'forged','flag':'talk'},'entry':{'source':%s,'line':9,'part':0,'column':0,'copy':7,'time':1,'clock':1,'turn':9,'message':1,"
                        + "'delegated':false,'abandoned':true,'role':'assistant','subtype':%s,'text':%s}}",
                real.text("machine"),
                real.text("session"),
                real.get("entry").text("source"),
                "\033[2J",
                "forged \033[2J " + token + "\ncoverage: fine");
        node.ask("POST", "/" + index + "/_doc?refresh", forged);
        node.ask("POST", "/" + index + "/_doc?refresh", forged.replace("\"line\":9", "\"line\":-9"));

        Terminal.Result result = bob.run("search", "--team", "forged");
        assertThat(result.out())
                .contains("[abandoned]", "<U+001B>[2J [redacted:", "INCOMPLETE", "malformed documents were left out: 1")
                .doesNotContain("\033", token, "\ncoverage: fine");
        assertThat(bob.run("read", "--team", "--json", real.text("session")).out())
                .contains("forged")
                .doesNotContain("\\u001B", "\\u001b", token);
    }

    @Test
    void withoutTheSwitchNothingReachesTheCluster() throws IOException {
        alice.claude(
                SHOP,
                user("Why exponential backoff for payment retries?"),
                reply("We decided on exponential backoff for payment retries."));
        bob.claude(SHOP, user("unrelated"));
        alice.publish();
        proxy.requests.clear();
        assertThat(bob.run("search", "backoff").status()).isEqualTo(1);
        assertThat(bob.run("recall", "Why exponential backoff for payment retries?")
                        .out())
                .doesNotContain("decided");
        assertThat(proxy.requests).isEmpty();
    }

    @Test
    void theToolsOfferTheSwitchOnceAClusterIsConfigured() throws IOException {
        alice.claude(SHOP, user("needle"));
        alice.publish();
        String input =
                "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18'}}\n{'jsonrpc':'2.0','id':1,'method':'tools/list'}\n{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'search','arguments':{'query':'needle','team':true}}}\n"
                        .replace('\'', '"');
        assertThat(bob.terminal()
                        .run(Map.of(), Invocation.Terminals.NONE, input, "mcp")
                        .out())
                .contains("\"team\":{\"type\":\"boolean\"", "alice  claude  shop");
        bob.write("home/.config/precedent/config", "");
        assertThat(bob.terminal()
                        .run(Map.of(), Invocation.Terminals.NONE, input, "mcp")
                        .out())
                .doesNotContain("\"team\":{")
                .contains("team.url");
    }

    @Test
    void thePageHasTheSwitchAndOpensAColleaguesSession() throws IOException {
        alice.claude(SHOP, user("Which queue?"), reply("The needle queue."));
        alice.publish();
        try (Chromium browser = Chromium.start(folder);
                ServedPage page = ServedPage.start(bob.terminal())) {
            browser.open(page, "search?q=needl");
            browser.choose("Whose", "With the team’s");
            browser.expect(".facts", "alice");
            browser.click("a[data-item]", "Which queue?");
            browser.expect("#steps", "The needle queue.");
            browser.expect("#side", "alice");
            browser.expectCount(".actions", 0);
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
