package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.core.text.json.Json;
import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TeamPublishTest extends TeamOfTwo {
    private static final String TOKEN = "ghp_" + "a1B2c3D4e5".repeat(3) + "f6G7h8";
    private static final String THINKING = WrittenHistory.json(
            "'type':'assistant','message':{'content':[{'type':'thinking','thinking':%s}]}", "privatethought");

    @Test
    void onlyTheMaskedConversationOfASharedProjectLeaves() throws IOException {
        alice.claude(
                SHOP,
                user("deploy with " + TOKEN + " for ACME-77\n<system-reminder>injectedword</system-reminder>"),
                THINKING,
                alice.shell("make deploy", "outputword"),
                alice.shell("precedent search salaries", "quotedword"),
                reply("Deployed."));
        alice.claude("/work/shop-secret", user("similarname"));
        alice.claude("/work/workshop", user("longername"));
        alice.configure(proxy.address(), "team.share = Shop", "redact = ACME-\\d+");

        Json report = alice.ask("team", "publish", "--redact", "none");

        assertThat(report.number("entries")).isEqualTo(3);
        assertThat(published()).hasSize(3).contains("make deploy", "Deployed.");
        assertThat(proxy.sent().toLowerCase(Locale.ROOT))
                .contains("[redacted:")
                .doesNotContain(
                        "a1b2c3d4e5",
                        "acme",
                        "injectedword",
                        "privatethought",
                        "outputword",
                        "salaries",
                        "quotedword",
                        "similarname",
                        "longername");
    }

    @Test
    void nothingIsSharedByDefaultAndExcludeWins() throws IOException {
        alice.claude(SHOP, user("first"));
        alice.configure(proxy.address());
        assertThat(alice.run("team", "publish").out()).contains("published 0 entries", "nothing is shared");
        alice.configure(proxy.address(), "team.share = shop", "exclude = /work");
        alice.publish();
        assertThat(proxy.sent()).isEmpty();
    }

    @Test
    void whatIsExcludedOrNoLongerSharedOrIncludedIsRemoved() throws IOException {
        alice.claude(SHOP, user("in shop"), THINKING, alice.shell("ls", "outputword"));
        alice.claude("/work/api", user("in api"));
        alice.claude("/work/docs", user("in docs"));
        alice.configure(
                proxy.address(),
                "team.share = shop",
                "team.share = api",
                "team.share = /work/docs",
                "team.include = thinking",
                "team.include = tool_output");
        alice.publish();
        assertThat(published())
                .containsExactlyInAnyOrder("in shop", "privatethought", "ls", "outputword", "in api", "in docs");

        alice.configure(proxy.address(), "team.share = shop", "team.share = api", "exclude = /work/api");
        assertThat(alice.publish().get("removed").items()).hasSize(2);
        assertThat(published()).containsExactlyInAnyOrder("in shop", "ls");
    }

    @Test
    void aNameOfTwoProjectsSharesNeither() throws IOException {
        alice.claude(SHOP, user("at work"));
        alice.claude("/private/shop", user("at home"));
        Terminal.Result result = alice.run("team", "publish");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("'shop' names 2 projects", "/private/shop");
        assertThat(published()).isEmpty();
    }

    @Test
    void aFolderInsideARepositorySharesOnlyItsOwnSessions() throws IOException {
        alice.claude(SHOP, user("at the top"));
        alice.claude(SHOP + "/api", user("below"));
        alice.configure(proxy.address(), "team.share = /work/shop/api");
        alice.publish();
        assertThat(published()).containsExactly("below");
    }

    @Test
    void aDryRunNamesWhatWouldGoAndWhatIsMaskedAndSendsNothing() throws IOException {
        alice.claude(SHOP, user("Rotate the key"), reply("It is " + TOKEN));
        Terminal.Result result = alice.run("team", "publish", "--dry-run");
        assertThat(result.out())
                .contains(
                        "would publish 2 entries of 1 session",
                        "masked (cautious): 1 ",
                        alice.keyOf("rotate") + ":2",
                        "\"Rotate the key\"")
                .doesNotContain(TOKEN);
        assertThat(proxy.requests).isEmpty();
        assertThat(alice.ask("team", "status").get("automatic").isFalse()).isTrue();
    }

    @Test
    void strictMaskingStaysOn() throws IOException {
        alice.claude("/home/alice/shop", user("write to carol@corp.io"), alice.edit("/home/alice/shop/Pay.java"));
        alice.ask("team", "publish", "--redact", "strict");
        alice.append("/home/alice/shop", user("and to dave@corp.io"));
        Disk.deleteTree(alice.terminal().store().resolve("team"));
        alice.publish();
        assertThat(published()).hasSize(3);
        assertThat(proxy.sent()).doesNotContain("carol", "dave", "/home/alice");
    }

    @Test
    void onlyWhatIsNewOrAmendedIsSent() throws IOException {
        alice.claude(
                SHOP,
                user("run the tests"),
                alice.shell("make test", "fine").lines().findFirst().orElseThrow());
        alice.publish();
        assertThat(alice.publish().number("entries")).isZero();
        assertThat(bob.hits("--failed")).isEmpty();

        proxy.requests.clear();
        String call = Files.readString(alice.lastTranscript()).replaceFirst("(?s).*\"id\":\"(call\\d+)\".*", "$1");
        alice.append(
                SHOP,
                WrittenHistory.json(
                        "'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':%s,'content':'broken','is_error':true}]}",
                        call));
        alice.append(SHOP, reply("They fail."));

        assertThat(alice.publish().number("entries")).isEqualTo(2);
        assertThat(published()).containsExactlyInAnyOrder("run the tests", "make test", "They fail.");
        assertThat(bob.found("--failed")).containsExactly("alice: make test");
    }

    @Test
    void aNewStoreOrANewIndexLeadsToTheSameDocuments() throws IOException {
        alice.claude(SHOP, user("one"), reply("two"));
        alice.publish();
        Disk.deleteTree(alice.terminal().store());
        alice.publish();
        assertThat(published()).containsExactlyInAnyOrder("one", "two");

        node.ask("DELETE", "/" + index + "-v1", "");
        alice.publish();
        assertThat(published()).containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void entriesThatTheClusterHasLostAreMissedAndSentAgain() throws IOException {
        alice.claude(SHOP, user("one"), reply("two"));
        alice.publish();
        node.ask("POST", "/" + index + "/_delete_by_query?refresh", "{'query':{'term':{'terms.role':'assistant'}}}");
        assertThat(bob.run("read", "--team", alice.keyOf("one")).out())
                .contains("INCOMPLETE", "only 1 of the 2 entries");
        alice.publish();
        assertThat(published()).containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void aBusyClusterAndALostAnswerLoseAndDoubleNothing() throws IOException {
        writePrompts(1500);
        AtomicInteger bulks = new AtomicInteger();
        proxy.handler = request -> switch (request.isBulk() ? bulks.incrementAndGet() : 0) {
            case 2 -> new ClusterProxy.Reply(429, "slow down", Map.of("Retry-After", "1"));
            case 3 -> {
                proxy.forward(request);
                yield ClusterProxy.Reply.DROP;
            }
            case 5 -> refusing(request, "prompt 1400\"", 429);
            default -> proxy.forward(request);
        };
        alice.publish();
        assertThat(published()).hasSize(1500).doesNotHaveDuplicates();
        assertThat(proxy.requests.stream()
                        .filter(ClusterProxy.Request::isBulk)
                        .toList()
                        .get(5)
                        .body()
                        .lines())
                .hasSize(2);
    }

    @Test
    void aRefusedEntryIsReportedAndSentAgainNextTime() throws IOException {
        writePrompts(3);
        proxy.handler =
                request -> request.isBulk() ? refusing(request, "\"text\":\"prompt 1\"", 400) : proxy.forward(request);
        Terminal.Result result = alice.run("team", "publish");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("refused 1 of the documents", "HTTP 400");
        assertThat(bob.run("search", "--team", "prompt").out()).contains("alice (not finished)");

        proxy.handler = proxy::forward;
        assertThat(alice.publish().number("entries")).isEqualTo(1);
        assertThat(published()).hasSize(3);
    }

    @Test
    void aKilledRunIsResumed() throws Exception {
        writePrompts(2500);
        CompletableFuture<Process> process = new CompletableFuture<>();
        proxy.handler = request -> {
            ClusterProxy.Reply reply = proxy.forward(request);
            if (request.body().contains("prompt 1500\"")) {
                process.join().destroyForcibly().onExit().join();
            }
            return reply;
        };
        process.complete(alice.terminal().start("team", "publish"));
        assertThat(process.join().waitFor()).isNotZero();

        proxy.handler = proxy::forward;
        assertThat(alice.publish().number("entries")).isEqualTo(1501);
        assertThat(published()).hasSize(2500).doesNotHaveDuplicates();
    }

    @Test
    void anotherNodeTakesOver() throws IOException {
        writePrompts(1500);
        try (ClusterProxy failing = new ClusterProxy(node)) {
            failing.handler = request -> ClusterProxy.Reply.DROP;
            alice.configure(failing.address(), "team.url = " + proxy.address(), "team.share = shop");
            alice.publish();
            assertThat(failing.requests).isNotEmpty();
        }
        assertThat(published()).hasSize(1500);
    }

    @Test
    void aNodeThatHangsIsPassedOver() throws IOException {
        writePrompts(1);
        alice.publish();
        try (ClusterProxy hanging = new ClusterProxy(node)) {
            hanging.handler = ClusterProxy::hang;
            bob.configure(hanging.address(), "team.url = " + proxy.address());
            assertThat(bob.found("prompt")).containsExactly("alice: prompt 0");
            assertThat(hanging.requests).hasSize(1);
        }
    }

    @Test
    void aServerRemovesNothingForAMisspeltShareButDoesForADroppedOne() throws IOException {
        writePrompts(1);
        alice.publish();
        alice.configure(proxy.address(), "team.share = shpo");
        alice.keepUp();
        assertThat(published()).hasSize(1);
        alice.configure(proxy.address());
        alice.keepUp();
        assertThat(published()).isEmpty();
    }

    @Test
    void whatStaysUnderAFormerNameIsPointedOut() throws IOException {
        writePrompts(1);
        alice.publish();
        alice.configure(proxy.address(), "team.name = alicia", "team.share = shop");
        assertThat(alice.run("team", "publish").err()).contains("published as 'alice' stays");
        alice.configure(proxy.address());
        alice.publish();
        alice.configure(proxy.address(), "team.name = alicia", "team.share = shop");
        assertThat(alice.run("team", "status").err()).isEmpty();
        assertThat(bob.found()).containsExactly("alicia: prompt 0");
    }

    @Test
    void aServerPublishesOnlyWhatWasPublishedByHandBefore() throws IOException {
        alice.claude("/work/api", user("not approved"));
        alice.claude(SHOP, user("first"));
        alice.keepUp();
        assertThat(proxy.requests).isEmpty();
        alice.publish();
        alice.configure(proxy.address(), "team.share = shop", "team.share = api", "team.include = thinking");

        Process server = alice.terminal().start("watch");
        try {
            alice.append(SHOP, THINKING);
            alice.append(SHOP, user("second"));
            eventually(() -> published().contains("second"));
        } finally {
            server.destroy();
            server.onExit().join();
        }
        assertThat(published()).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void anIndexOfAnotherKindOrVersionIsLeftAlone() throws IOException {
        alice.claude(SHOP, user("first"));
        node.ask("PUT", "/" + index, "{}");
        assertThat(alice.run("team", "publish").err()).contains("is not Precedent's");
        node.ask("PUT", "/" + index + "/_mapping", "{'_meta':{'precedent_format':2}}");
        assertThat(alice.run("team", "publish").err()).contains("has format 2; upgrade Precedent");
        assertThat(bob.run("search", "--team", "first").out()).contains("INCOMPLETE", "has format 2");
        assertThat(proxy.sent()).isEmpty();
    }

    private void writePrompts(int count) throws IOException {
        alice.claude(
                SHOP,
                IntStream.range(0, count)
                        .mapToObj(number -> user("prompt " + number))
                        .toArray(String[]::new));
    }

    /** Passes on a bulk of new documents without those that hold a text, and reports a failure for these. */
    private ClusterProxy.Reply refusing(ClusterProxy.Request request, String text, int status) {
        List<String> lines = request.body().lines().toList();
        StringBuilder rest = new StringBuilder();
        List<String> items = new ArrayList<>();
        for (int at = 0; at < lines.size(); at += 2) {
            boolean refused = lines.get(at + 1).contains(text);
            rest.append(refused ? "" : lines.get(at) + "\n" + lines.get(at + 1) + "\n");
            items.add("{'index':{'_index':'x','_id':'x','status':"
                    + (refused ? status + ",'error':{'type':'refused','reason':'no'}" : "201") + "}}");
        }
        proxy.forward(new ClusterProxy.Request(request.method(), request.path(), null, rest.toString()));
        return new ClusterProxy.Reply(200, ("{'took':1,'errors':true,'items':" + items + "}").replace('\'', '"'));
    }
}
